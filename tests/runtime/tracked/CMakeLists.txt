weft_add_test(tracked SCHEMA game.yaml LABELS portable)
