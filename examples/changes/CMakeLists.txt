weft_add_example(health_bars SCHEMA game.yaml)
