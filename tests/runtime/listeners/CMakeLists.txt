weft_add_test(listeners SCHEMA game.yaml)
