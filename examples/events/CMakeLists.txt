weft_add_example(events SCHEMA game.yaml)
