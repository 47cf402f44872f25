# The program that the pytest files here build as a user would, built also with the project's own checks.
weft_add_module(reload_weather SCHEMA project/weather.yaml SOURCES project/weather.c)
weft_add_strict_library(reload_project_game SCHEMA project/game.yaml MODULES reload_weather)
target_include_directories(reload_project_game PUBLIC project)

file(GLOB sources CONFIGURE_DEPENDS project/*.c)
list(FILTER sources EXCLUDE REGEX "/weather\\.c$")
weft_add_program(reload_project SOURCES ${sources} LIBRARIES reload_project_game)
