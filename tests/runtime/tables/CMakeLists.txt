weft_add_strict_library(tables_game SCHEMA game.yaml)
weft_add_test(tables SCHEMA earlier.yaml SOURCES main.c bodies.c loading.c references.c saving.c updates.c
    LIBRARIES tables_game weft_reload LABELS threads)
weft_add_scenes(tables ECS tables_game SCENES rules.scene.yaml mod.scene.yaml level.scene.yaml)

weft_add_fuzzer(fuzz_tables SOURCES fuzz_tables.c bodies.c LIBRARIES tables_game weft_reload
    ARGS -seed=1 -runs=8000 "-seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/earlier.scene,rules.scene,mod.scene")
if(TARGET fuzz_tables)
    add_dependencies(fuzz_tables tables_scenes)
endif()
