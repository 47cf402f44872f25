weft_add_test(validate SCHEMA game.yaml)
