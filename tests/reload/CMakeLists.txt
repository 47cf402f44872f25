# The program that the pytest files here build as a user would, built also with the project's own checks.
file(GLOB sources CONFIGURE_DEPENDS project/*.c)
weft_add_program(reload_project SCHEMA project/game.yaml SOURCES ${sources})
target_include_directories(reload_project_game PUBLIC project)
