weft_add_strict_library(replays_game SCHEMA game.yaml)

weft_add_test(replays SCHEMA later.yaml other.yaml SOURCES main.c manual.c rules.c LIBRARIES replays_game LABELS portable)
weft_add_scenes(replays ECS replays_game
    SCENES items.scene.yaml reordered.scene.yaml dearer.scene.yaml fewer.scene.yaml)

# tests/build/platforms/ runs it as WebAssembly.
weft_add_program(verify_replay SOURCES verify.c rules.c LIBRARIES replays_game)

weft_add_fuzzer(fuzz_replay SOURCES fuzz_replay.c rules.c LIBRARIES replays_game
    ARGS -seed=1 -runs=600 "-seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/format1.replay")
if(TARGET fuzz_replay)
    add_dependencies(fuzz_replay replays)
endif()
