set(rules bullets.c aliens.c hits.c)
weft_add_example(tutorial SCHEMA game.yaml SOURCES main.c ${rules} ARGS dddwaa awaaaw...)

# The tutorial's own test builds it by demo.cmake, and runs it.
weft_add_program(tutorial_demo SOURCES demo.c ${rules} LIBRARIES tutorial_game Weft::inspector)
set_target_properties(tutorial_demo PROPERTIES C_EXTENSIONS ON) # for usleep, as in a new project
