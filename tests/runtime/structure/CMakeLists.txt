# An event with more readers than one word has bits.
set(many "events: {Hit: {fields: {n: i32}}}\nsystems:\n")
foreach(number RANGE 10 79)
    string(APPEND many "  Reader${number}: {event: Hit}\n")
endforeach()
file(CONFIGURE OUTPUT many.yaml CONTENT "${many}")

weft_add_test(structure SCHEMA game.yaml big.yaml "${CMAKE_CURRENT_BINARY_DIR}/many.yaml"
    SOURCES main.c phases.c events.c many_readers.c relations.c order.c failures.c by_name.c sizes.c
    LABELS portable)
weft_add_test(structure_parallel SCHEMA crowd.yaml SOURCES parallel.c LABELS threads)
