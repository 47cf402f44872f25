weft_add_test(replay SCHEMA game.yaml LABELS portable)
