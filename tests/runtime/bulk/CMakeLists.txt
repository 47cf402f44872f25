weft_add_test(bulk SCHEMA game.yaml LABELS portable)
