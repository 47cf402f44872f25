weft_add_strict_library(sessions_game SCHEMA game.yaml)

weft_add_test(sessions SCHEMA other.yaml LIBRARIES sessions_game LABELS portable threads
    SOURCES main.c match.c rules.c guards.c play.c recording.c)
weft_add_scenes(sessions ECS sessions_game SCENES items.scene.yaml reordered.scene.yaml)

weft_add_fuzzer(fuzz_packets SOURCES fuzz_packets.c rules.c LIBRARIES sessions_game ARGS -seed=1 -runs=300 -len_control=0 -max_len=64)
