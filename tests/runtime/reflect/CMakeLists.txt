weft_add_test(reflect SCHEMA game.yaml LABELS portable)
