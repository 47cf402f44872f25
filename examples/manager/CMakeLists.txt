weft_add_example(manager SCHEMA game.yaml)
