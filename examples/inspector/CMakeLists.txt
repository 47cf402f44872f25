weft_add_program(inspector SCHEMA game.yaml LIBRARIES Weft::inspector)
weft_add_scenes(inspector ECS inspector_game SCENES prefabs.scene.yaml)

add_test(NAME example_inspector COMMAND inspector 200 3)
set_tests_properties(example_inspector PROPERTIES
    PASS_REGULAR_EXPRESSION "has 200 entities" ENVIRONMENT WEFT_INSPECTOR_DIR=games)
weft_label_test(example_inspector inspector example)
