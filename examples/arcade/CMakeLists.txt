weft_add_strict_library(arcade_ecs SCHEMA arcade.yaml)

# The game, and the player's side of it. Both are the same on every platform.
file(GLOB sources CONFIGURE_DEPENDS game/*.c player/*.c)
add_library(arcade_game STATIC ${sources})
weft_strict(arcade_game)
target_include_directories(arcade_game PUBLIC game player)
target_link_libraries(arcade_game PUBLIC arcade_ecs $<$<BOOL:${UNIX}>:m>)
weft_add_scenes(arcade_game ECS arcade_ecs SCENES scenes/arcade.scene.yaml)

if(EMSCRIPTEN)
    add_subdirectory(web)
    return()
endif()

weft_add_test(arcade_test SOURCES test.c LIBRARIES arcade_game LABELS portable threads)

if(NOT CMAKE_CROSSCOMPILING)
    find_package(SDL2 2.0.18 CONFIG QUIET)
endif()
if(NOT SDL2_FOUND)
    message(STATUS "No SDL2 for this platform: the arcade game is built only as a test")
    return()
endif()

# It does not link the schema's library, so a hot reload leaves it as it is.
add_library(arcade_sdl STATIC sdl/display.c)
weft_strict(arcade_sdl)
target_include_directories(arcade_sdl PRIVATE player)
target_link_libraries(arcade_sdl PRIVATE SDL2::SDL2)

weft_add_executable(arcade ECS arcade_ecs SOURCES sdl/main.c sdl/headless.c)
weft_strict(arcade)
target_link_libraries(arcade PRIVATE arcade_game arcade_sdl Weft::inspector)

add_test(NAME example_arcade COMMAND arcade --headless 30)
weft_label_test(example_arcade arcade example)

include(../enet/enet.cmake)
if(TARGET weft_example_enet)
    file(GLOB sources CONFIGURE_DEPENDS duo/*.c)
    weft_add_program(arcade_duo SOURCES ${sources}
        LIBRARIES arcade_game arcade_sdl weft_example_enet Weft::inspector SDL2::SDL2)
    target_include_directories(arcade_duo PRIVATE sdl)
    weft_add_process_test(example_arcade_duo duo/check.py arcade_duo)
endif()
