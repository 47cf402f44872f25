weft_add_test(tracked_large SCHEMA game.yaml LABELS threads)
