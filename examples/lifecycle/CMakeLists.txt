weft_add_example(lifecycle SCHEMA game.yaml)
