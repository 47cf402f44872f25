weft_add_test(schedule SCHEMA game.yaml)
