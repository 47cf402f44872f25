weft_add_test(kept SCHEMA game.yaml LABELS portable)
