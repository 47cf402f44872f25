weft_add_strict_library(replication_game SCHEMA game.yaml)

weft_add_test(replication LIBRARIES replication_game LABELS portable
    SOURCES main.c match.c rules.c prediction.c events.c state.c model.c guards.c)

weft_add_fuzzer(fuzz_replication SOURCES fuzz_replication.c rules.c LIBRARIES replication_game ARGS -seed=1 -runs=60 -len_control=0 -max_len=256)
