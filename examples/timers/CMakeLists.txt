weft_add_example(timers SCHEMA game.yaml)
