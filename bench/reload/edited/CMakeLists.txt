# The game of the row reload-edit. The driver copies it, with ../../motion/game.yaml, and edits the copy.
cmake_minimum_required(VERSION 3.21)
project(edited LANGUAGES C)
find_package(Weft REQUIRED)

weft_add_library(game_ecs SCHEMA game.yaml)
weft_add_executable(game ECS game_ecs SOURCES main.c move.c)
