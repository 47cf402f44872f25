weft_add_strict_library(mod_files_game SCHEMA game.yaml)
weft_add_test(mod_files SCHEMA large.yaml SOURCES main.c LIBRARIES mod_files_game LABELS portable)
weft_add_scenes(mod_files ECS mod_files_game SCENES rage.scene.yaml)

weft_add_fuzzer(fuzz_declarations SOURCES fuzz_declarations.c LIBRARIES mod_files_game
    ARGS -seed=1 -runs=8000 "-seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/declarations.scene,${CMAKE_CURRENT_SOURCE_DIR}/modded.save,${CMAKE_CURRENT_SOURCE_DIR}/relations.save")
