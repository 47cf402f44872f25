weft_add_example(by_name SCHEMA game.yaml)
