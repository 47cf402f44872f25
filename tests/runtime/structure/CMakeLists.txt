weft_add_test(structure SCHEMA game.yaml big.yaml
    SOURCES main.c phases.c events.c relations.c order.c failures.c by_name.c sizes.c)
weft_add_test(structure_parallel SCHEMA crowd.yaml SOURCES parallel.c LABELS threads)
