set(systems "")
foreach(number RANGE 1 300)
    string(APPEND systems "  Step${number}: {pure: true, write: Part}\n")
endforeach()
set(moves "")
foreach(number RANGE 1 2000)
    string(APPEND moves "Old${number}.work, ")
endforeach()
file(CONFIGURE OUTPUT moved.yaml @ONLY
    CONTENT "capacity: 64\ncomponents:\n  Part: {fields: {work: {type: u32, renamed_from: [@moves@]}}}\n")
file(CONFIGURE OUTPUT crowd.yaml @ONLY
    CONTENT "capacity: 64\ncomponents:\n  Part: {fields: {work: u32}}\nsystems:\n@systems@")

weft_add_test(budgets SCHEMA game.yaml "${CMAKE_CURRENT_BINARY_DIR}/crowd.yaml"
    "${CMAKE_CURRENT_BINARY_DIR}/moved.yaml")
