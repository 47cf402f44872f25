weft_add_program(weft_simulation SCHEMA actors.yaml)

# Its output holds times, so the test looks for the checksum alone.
add_test(NAME example_weft_simulation COMMAND weft_simulation 1000)
set_tests_properties(example_weft_simulation PROPERTIES PASS_REGULAR_EXPRESSION "checksum edfb6fff1b02017a")
weft_label_test(example_weft_simulation weft_simulation example portable)
