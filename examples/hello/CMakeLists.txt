weft_add_example(hello SCHEMA game.yaml)
