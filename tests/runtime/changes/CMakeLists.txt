weft_add_test(changes SCHEMA game.yaml earlier.yaml later.yaml LABELS portable threads)
