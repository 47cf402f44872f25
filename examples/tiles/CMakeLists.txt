weft_add_example(tiles SCHEMA game.yaml)
