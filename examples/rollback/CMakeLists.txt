weft_add_example(rollback SCHEMA game.yaml LABELS portable)
