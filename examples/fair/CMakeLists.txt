include(../enet/enet.cmake)
if(NOT TARGET weft_example_enet)
    return()
endif()
find_package(SDL2 2.0.18 CONFIG QUIET)
if(NOT SDL2_FOUND)
    message(STATUS "No SDL2: the fair is not built")
    return()
endif()

weft_add_strict_library(fair_game SCHEMA game.yaml)
weft_add_program(fair_server SOURCES server.c rules.c LIBRARIES fair_game weft_example_enet)
weft_add_scenes(fair_server ECS fair_game SCENES ../market/rules.scene.yaml fair.scene.yaml)

weft_add_program(fair_client SOURCES client.c window.c script.c rules.c ../market/draw.c
    LIBRARIES fair_game weft_example_enet SDL2::SDL2)
target_include_directories(fair_client PRIVATE ../market)
configure_file(../market/tiles.ppm ../market/tiles.ppm COPYONLY)

add_custom_target(fair DEPENDS fair_server fair_client)
weft_add_process_test(example_fair check.py fair_server fair_client)
