cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

# The hint is the Weft that wrote this project. Where it is gone, CMake looks for an installed one.
find_package(Weft @WEFT_VERSION@ REQUIRED HINTS "@WEFT_CMAKE_DIR@")

weft_add_library(game_ecs SCHEMA game.yaml)

add_executable(game main.c)
target_link_libraries(game PRIVATE game_ecs)
