weft_add_program(timing SCHEMA game.yaml)

# Its output holds times, so the test looks for the counts alone.
add_test(NAME example_timing COMMAND timing)
set_tests_properties(example_timing PROPERTIES PASS_REGULAR_EXPRESSION " 60 +1200000 [ 0-9.]+Move.*Wrote trace.json")
weft_label_test(example_timing timing example threads)
