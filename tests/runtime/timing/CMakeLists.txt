weft_add_strict_library(timing_game_ecs SCHEMA game.yaml)
add_library(timing_systems OBJECT systems.c ../threads/witness.c)
weft_strict(timing_systems)
target_link_libraries(timing_systems PUBLIC timing_game_ecs)

weft_add_test(timing_figures SOURCES figures.c LIBRARIES timing_systems LABELS threads)

weft_add_program(timing_session SOURCES session.c LIBRARIES timing_systems)
weft_generator_command(generator)
list(GET generator 0 python)
add_test(NAME timing_output COMMAND "${python}" -B "${CMAKE_CURRENT_SOURCE_DIR}/check_output.py"
    ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:timing_session>)
weft_label_test(timing_output timing_session runtime threads)
