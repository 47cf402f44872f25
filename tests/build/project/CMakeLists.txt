cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(get_weft.cmake) # one of ../routes

weft_add_library(game_ecs SCHEMA game.yaml)

add_library(game_systems STATIC movement.c decay.c)
target_link_libraries(game_systems PUBLIC game_ecs)

add_executable(game main.c)
target_link_libraries(game PRIVATE game_systems)
