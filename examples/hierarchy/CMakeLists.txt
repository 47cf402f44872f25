weft_add_example(hierarchy SCHEMA game.yaml)
