weft_add_test(compact SCHEMA game.yaml LABELS portable)
