weft_add_strict_library(scenes_game SCHEMA game.yaml)
weft_add_test(scenes LIBRARIES scenes_game LABELS portable
    SOURCES main.c bodies.c callbacks.c content.c files.c memory.c migration.c placing.c prefabs.c uuids.c)

weft_generator_command(generator)
set(unpacked "${CMAKE_CURRENT_BINARY_DIR}/unpacked.scene.yaml")
add_custom_command(OUTPUT "${unpacked}"
    COMMAND ${generator} unpack "${CMAKE_CURRENT_SOURCE_DIR}/played.save" > "${unpacked}"
    DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/played.save"
    VERBATIM)
weft_add_scenes(scenes ECS scenes_game SCENES level.scene.yaml east.scene.yaml west.scene.yaml values.scene.yaml "${unpacked}")

weft_add_program(scenes_random_worlds SCHEMA awkward.yaml SOURCES round_trip.c LIBRARIES weft_test_support)
list(GET generator 0 python)
add_test(NAME scenes_round_trip COMMAND "${python}" -B "${CMAKE_CURRENT_SOURCE_DIR}/round_trip.py"
    ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:scenes_random_worlds>)
weft_label_test(scenes_round_trip scenes_random_worlds runtime)

# Only its schema is used.
weft_add_library(scenes_earlier SCHEMA earlier.yaml)
set_target_properties(scenes_earlier PROPERTIES EXCLUDE_FROM_ALL ON)
weft_add_scenes(scenes ECS scenes_earlier SCENES mod.scene.yaml lost.scene.yaml ordered.scene.yaml)

weft_add_fuzzer(fuzz_scene SOURCES fuzz_scene.c bodies.c LIBRARIES scenes_game
    ARGS -seed=1 -runs=8000 "-seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/format1.scene,${CMAKE_CURRENT_SOURCE_DIR}/format2.scene,level.scene,west.scene,values.scene")
if(TARGET fuzz_scene)
    add_dependencies(fuzz_scene scenes_scenes)
endif()
