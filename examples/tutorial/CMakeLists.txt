weft_add_example(tutorial SCHEMA game.yaml ARGS dddwaa awaaaw...)
