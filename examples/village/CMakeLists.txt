weft_add_example(village SCHEMA game.yaml)
