weft_add_strict_library(arcade_ecs SCHEMA arcade.yaml)

file(GLOB game_sources CONFIGURE_DEPENDS game/*.c)
add_library(arcade_game STATIC ${game_sources})
weft_strict(arcade_game)
target_include_directories(arcade_game PUBLIC game)
target_link_libraries(arcade_game PUBLIC arcade_ecs $<$<BOOL:${UNIX}>:m>)

weft_add_test(arcade_test SOURCES test.c LIBRARIES arcade_game LABELS portable threads)

if(NOT CMAKE_CROSSCOMPILING)
    find_package(SDL2 2.0.18 CONFIG QUIET)
endif()
if(NOT SDL2_FOUND)
    message(STATUS "No SDL2 for this platform: the arcade game is built only as a test")
    return()
endif()

file(GLOB sdl_sources CONFIGURE_DEPENDS sdl/*.c)
weft_add_program(arcade SOURCES ${sdl_sources}
    LIBRARIES arcade_game $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)

add_test(NAME example_arcade COMMAND arcade --headless 30)
weft_label_test(example_arcade arcade example)
