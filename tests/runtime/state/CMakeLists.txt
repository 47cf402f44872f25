foreach(schema game later stricter before after first second)
    weft_add_strict_library(state_${schema} SCHEMA ${schema}.yaml)
endforeach()

add_library(state_scene STATIC after.c scene.c)
weft_strict(state_scene)
target_include_directories(state_scene PUBLIC "${PROJECT_SOURCE_DIR}/runtime/src" "${PROJECT_SOURCE_DIR}/tests/support")
target_link_libraries(state_scene PUBLIC state_game state_later state_stricter state_before state_after)

weft_add_test(state LIBRARIES state_scene state_first state_second LABELS portable
    SOURCES main.c damage.c evolution.c files.c hashes.c loads.c lockstep.c migration.c resources.c sections.c
        snapshots.c updates.c)
weft_add_scenes(state ECS state_first SCENES first.scene.yaml)
weft_add_test(background LIBRARIES state_scene LABELS threads portable SOURCES background.c)

weft_add_fuzzer(fuzz_load SOURCES fuzz_load.c LIBRARIES state_scene
    ARGS -seed=1 -runs=6000 "-seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/version1.save,${CMAKE_CURRENT_SOURCE_DIR}/version2-types.save")
