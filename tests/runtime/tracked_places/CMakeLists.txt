weft_add_test(tracked_places SCHEMA game.yaml LABELS portable threads)
