weft_add_program(speed SCHEMA game.yaml)
# Its output holds times, so the test looks for all but those.
add_test(NAME example_speed COMMAND speed)
set_tests_properties(example_speed PROPERTIES PASS_REGULAR_EXPRESSION
    " 60 +600000 [ 0-9.]+Share.*Wrote trace.json.*10000 froze, and 9900 were lost.*is at 6.0, with a share of 3")
weft_label_test(example_speed speed example threads)
