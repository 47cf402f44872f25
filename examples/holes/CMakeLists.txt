weft_add_example(holes SCHEMA game.yaml)
