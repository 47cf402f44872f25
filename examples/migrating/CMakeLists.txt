weft_add_example(migrating SCHEMA game.yaml)
