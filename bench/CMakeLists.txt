# One program per suite. An ordinary build leaves out the peers and shrinks the small game, and its tests
# only compare checksums; scripts/bench turns WEFT_BENCH_FULL on.
if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

option(WEFT_BENCH_FULL "Build the benchmark at full size, beside EnTT" OFF)
set(game_systems 10)
set(wide_components 3)
set(scene_entities 100)
if(WEFT_BENCH_FULL)
    set(game_systems 100)
    set(wide_components 100)
    set(scene_entities 100000)
    enable_language(CXX)
    find_package(EnTT 3.16 CONFIG QUIET)
    if(NOT EnTT_FOUND)
        message(FATAL_ERROR
            "The benchmark needs EnTT 3.16 as an installed CMake package. For example:\n"
            "  micromamba create -y -p ~/entt -c conda-forge entt=3.16\n"
            "  CMAKE_PREFIX_PATH=~/entt scripts/bench\n"
            "vcpkg, Homebrew and `cmake --install` of EnTT's sources with -DENTT_INSTALL=ON also provide it.")
    endif()
    find_package(flecs CONFIG QUIET) # its package gives no version, so harness/flecs.h checks that
    if(TARGET flecs::flecs_static)
        set(flecs flecs::flecs_static)
    elseif(TARGET flecs::flecs)
        set(flecs flecs::flecs)
    else()
        message(STATUS "The benchmark leaves out flecs, which is not installed")
    endif()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
include_directories(.)

add_library(bench_harness STATIC harness/main.c harness/support.c)
target_compile_definitions(bench_harness PRIVATE _POSIX_C_SOURCE=200809L)
weft_strict(bench_harness)

# bench_<suite>, from the suite's directory; other arguments go to weft_add_program. The peers' files include
# nothing of Weft's, so a change to Weft does not recompile them.
function(add_suite suite)
    file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.c)
    list(FILTER sources EXCLUDE REGEX "/flecs\\.c$")
    weft_add_program(bench_${suite} ${ARGN} SOURCES ${sources} LIBRARIES bench_harness)
    if(WEFT_BENCH_FULL AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${suite}/entt.cpp")
        target_sources(bench_${suite} PRIVATE ${suite}/entt.cpp)
        target_compile_definitions(bench_${suite} PRIVATE BENCH_WITH_ENTT)
        target_link_libraries(bench_${suite} PRIVATE EnTT::EnTT)
    endif()
    if(flecs AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${suite}/flecs.c")
        target_sources(bench_${suite} PRIVATE ${suite}/flecs.c)
        target_compile_definitions(bench_${suite} PRIVATE BENCH_WITH_FLECS)
        target_link_libraries(bench_${suite} PRIVATE ${flecs})
    endif()
    add_test(NAME bench_${suite} COMMAND bench_${suite} check)
    weft_label_test(bench_${suite} bench_${suite} bench)
endfunction()

weft_add_strict_library(bench_motion SCHEMA motion/game.yaml)
set(motion motion/motion_weft.c motion/motion_arrays.c)
foreach(suite changes memory state)
    add_suite(${suite} SOURCES ${motion} LIBRARIES bench_motion)
endforeach()
add_suite(inspector SOURCES ${motion} LIBRARIES bench_motion Weft::inspector)
add_suite(reload SOURCES ${motion} LIBRARIES bench_motion weft_reload)
weft_add_program(bench_edited SOURCES reload/edited/main.c reload/edited/move.c LIBRARIES bench_motion)
add_suite(iteration SCHEMA iteration/game.yaml SOURCES ${motion})
add_suite(mixed SCHEMA mixed/game.yaml SOURCES ${motion})
add_suite(maths)
add_suite(by_name SCHEMA mixed/game.yaml)
add_suite(families SCHEMA families/game.yaml SOURCES ${motion} changes/heap.c)
add_suite(noticing SCHEMA noticing/game.yaml noticing/tracked.yaml)
foreach(suite chains joins keys order particles places refresh relations rich threads timers trees)
    add_suite(${suite} SCHEMA ${suite}/game.yaml)
endforeach()
find_package(Lua 5.4 EXACT QUIET)
if(LUA_FOUND)
    file(GLOB binding CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/lua/binding/*.c")
    add_suite(lua SCHEMA lua/game.yaml SOURCES ${binding})
    target_include_directories(bench_lua PRIVATE "${PROJECT_SOURCE_DIR}/examples/lua")
    target_include_directories(bench_lua SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
    target_link_libraries(bench_lua PRIVATE ${LUA_LIBRARIES})
    target_compile_definitions(bench_lua PRIVATE "SCRIPT_PATH=\"${CMAKE_CURRENT_SOURCE_DIR}/lua/move.lua\"")
endif()
add_suite(standing SCHEMA standing/tracked.yaml standing/untracked.yaml)
add_suite(tables SCHEMA tables/game.yaml)
target_include_directories(bench_tables PRIVATE "${PROJECT_SOURCE_DIR}/runtime/src" "${PROJECT_SOURCE_DIR}/tests/support")

set(level "${CMAKE_CURRENT_BINARY_DIR}/level_${scene_entities}.scene")
add_custom_command(OUTPUT "${level}.yaml"
    COMMAND "${WEFT_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/content/write_scene.py" ${scene_entities} "${level}.yaml"
    DEPENDS content/write_scene.py
    VERBATIM)
add_suite(content SCHEMA content/game.yaml)
weft_add_scenes(bench_content ECS bench_content_game SCENES "${level}.yaml")
target_compile_definitions(bench_content PRIVATE "SCENE_PATH=\"${level}\"")

foreach(factor 1 10)
    math(EXPR count "${wide_components} * ${factor}")
    set(wide "components:\n")
    foreach(number RANGE 1 ${count})
        string(APPEND wide "  Part${number}: {fields: {n: i32}}\n")
    endforeach()
    file(CONFIGURE OUTPUT wide_${factor}.yaml CONTENT "${wide}")
endforeach()
add_suite(growth SCHEMA growth/game.yaml "${CMAKE_CURRENT_BINARY_DIR}/wide_1.yaml" "${CMAKE_CURRENT_BINARY_DIR}/wide_10.yaml")
target_compile_definitions(bench_growth PRIVATE WIDE_COMPONENTS=${wide_components})

math(EXPR mod_components "${wide_components} * 2")
set(parts "imports: ${CMAKE_CURRENT_SOURCE_DIR}/mods/game.yaml\ncomponents:\n")
foreach(number RANGE 1 ${mod_components})
    string(APPEND parts "  Part${number}: {fields: {x: f32, y: f32}}\n")
endforeach()
file(CONFIGURE OUTPUT parts.yaml CONTENT "${parts}")
add_suite(mods SCHEMA mods/game.yaml "${CMAKE_CURRENT_BINARY_DIR}/parts.yaml")
target_compile_definitions(bench_mods PRIVATE MOD_COMPONENTS=${mod_components})

set(simulation "${PROJECT_SOURCE_DIR}/examples/simulation")
add_suite(seven_systems SCHEMA "${simulation}/actors.yaml" SOURCES "${simulation}/simulation.c")
target_include_directories(bench_seven_systems PRIVATE "${simulation}")

set(arcade "${PROJECT_SOURCE_DIR}/examples/arcade")
file(GLOB arcade_sources CONFIGURE_DEPENDS "${arcade}/game/*.c")
foreach(part font neon screen sprites)
    list(APPEND arcade_sources "${arcade}/player/${part}.c")
endforeach()
add_suite(recording SCHEMA recording/tracked.yaml recording/untracked.yaml "${arcade}/arcade.yaml"
    SOURCES ${arcade_sources} LIBRARIES Weft::inspector m)
weft_add_scenes(bench_recording ECS bench_recording_arcade SCENES "${arcade}/scenes/arcade.scene.yaml")
target_compile_definitions(bench_recording PRIVATE "ARCADE_SCENE=\"${CMAKE_CURRENT_BINARY_DIR}/arcade.scene\"")
target_include_directories(bench_recording PRIVATE "${arcade}/game" "${arcade}/player"
    "${PROJECT_SOURCE_DIR}/runtime/src" "${PROJECT_SOURCE_DIR}/tests/runtime/inspector")

set(game "${CMAKE_CURRENT_BINARY_DIR}/small_game_${game_systems}")
add_custom_command(
    OUTPUT "${game}/game.yaml" "${game}/game_code.h" "${game}/layout.h"
    COMMAND "${WEFT_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/small_game/write_game.py" ${game_systems} "${game}"
    DEPENDS small_game/write_game.py
    VERBATIM)
add_suite(small_game SCHEMA "${game}/game.yaml")
target_include_directories(bench_small_game SYSTEM PRIVATE "${game}")

set(game "${CMAKE_CURRENT_BINARY_DIR}/network_game_${game_systems}")
add_custom_command(
    OUTPUT "${game}/game.yaml" "${game}/game_code.h" "${game}/layout.h"
    COMMAND "${WEFT_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/small_game/write_game.py" ${game_systems} "${game}" network
    DEPENDS small_game/write_game.py
    VERBATIM)
add_suite(sessions_small SCHEMA "${game}/game.yaml")
add_suite(sessions SCHEMA sessions/game.yaml)
target_include_directories(bench_sessions_small SYSTEM PRIVATE "${game}")
foreach(suite sessions sessions_small)
    target_include_directories(bench_${suite} PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
endforeach()

find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
find_path(ZSTD_INCLUDE_DIR zstd.h)
find_library(ZSTD_LIBRARY zstd)
if(CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY AND ZSTD_INCLUDE_DIR AND ZSTD_LIBRARY)
    set(arcade "${PROJECT_SOURCE_DIR}/examples/arcade")
    file(GLOB arcade_sources CONFIGURE_DEPENDS "${arcade}/game/*.c")
    add_suite(replication SCHEMA replication/game.yaml "${arcade}/arcade.yaml" SOURCES ${arcade_sources}
        LIBRARIES "${CHIPMUNK_LIBRARY}" "${ZSTD_LIBRARY}")
    weft_add_scenes(bench_replication ECS bench_replication_arcade SCENES "${arcade}/scenes/arcade.scene.yaml")
    target_include_directories(bench_replication PRIVATE "${arcade}/game" "${PROJECT_SOURCE_DIR}/tests/support")
    target_include_directories(bench_replication SYSTEM PRIVATE "${CHIPMUNK_INCLUDE_DIR}" "${ZSTD_INCLUDE_DIR}")
    target_compile_definitions(bench_replication PRIVATE "ARCADE_SCENE_PATH=\"${CMAKE_CURRENT_BINARY_DIR}/arcade.scene\"")
else()
    message(STATUS "The benchmark leaves out replication, which needs Chipmunk2D and Zstandard")
endif()

if(WEFT_BENCH_FULL)
    find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)
    target_sources(bench_places PRIVATE places/nanoflann.cpp)
    target_include_directories(bench_places SYSTEM PRIVATE "${NANOFLANN_INCLUDE_DIR}")
    target_compile_definitions(bench_places PRIVATE BENCH_WITH_ENTT)
    target_sources(bench_timers PRIVATE timers/queue.cpp)
    target_compile_definitions(bench_timers PRIVATE BENCH_WITH_ENTT)
    weft_add_program(bench_write_save SOURCES dump/write_save.c LIBRARIES bench_motion)
    add_executable(bench_size_empty code_size/empty.c)
    weft_add_program(bench_size_weft SOURCES code_size/weft.c LIBRARIES bench_motion)
    add_executable(bench_size_entt code_size/entt.cpp)
    target_link_libraries(bench_size_entt PRIVATE EnTT::EnTT)
    # The driver compiles files of its own, and times that.
    file(GENERATE OUTPUT entt_include.txt
        CONTENT "$<TARGET_PROPERTY:EnTT::EnTT,INTERFACE_INCLUDE_DIRECTORIES>")
endif()
