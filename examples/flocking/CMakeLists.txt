weft_add_example(flocking SCHEMA game.yaml LABELS threads)
