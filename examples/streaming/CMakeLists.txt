weft_add_example(streaming SCHEMA game.yaml)
