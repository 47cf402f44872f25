weft_add_example(pools SCHEMA game.yaml)
