weft_add_example(draw_order SCHEMA game.yaml)
