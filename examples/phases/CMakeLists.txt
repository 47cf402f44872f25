weft_add_example(phases SCHEMA game.yaml)
