weft_add_test(budgets SCHEMA game.yaml)
