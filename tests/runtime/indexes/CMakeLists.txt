weft_add_test(indexes SCHEMA game.yaml LABELS portable threads)
