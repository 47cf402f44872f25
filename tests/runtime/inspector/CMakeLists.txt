set(village "${PROJECT_SOURCE_DIR}/examples/inspector")
foreach(schema game later)
    weft_add_strict_library(inspected_${schema} SCHEMA ${schema}.yaml)
endforeach()
add_library(inspected STATIC bodies.c "${village}/village.c")
weft_strict(inspected)
target_include_directories(inspected PUBLIC "${village}" "${PROJECT_SOURCE_DIR}/runtime/src")
target_link_libraries(inspected PUBLIC inspected_game inspected_later Weft::inspector)

weft_add_test(inspector_protocol SOURCES main.c LIBRARIES inspected LABELS portable)
weft_add_test(inspector_blame SCHEMA duel.yaml SOURCES blame.c LIBRARIES Weft::inspector LABELS portable)
target_include_directories(inspector_blame PRIVATE "${PROJECT_SOURCE_DIR}/runtime/src")
weft_add_fuzzer(fuzz_inspector SOURCES fuzz_inspector.c LIBRARIES inspected ARGS -seed=1 -runs=600 -len_control=0 -max_len=96)

# For tests/inspector/.
weft_add_program(inspector_puppet SOURCES puppet.c LIBRARIES inspected)
weft_add_scenes(inspector_puppet ECS inspected_game SCENES "${village}/prefabs.scene.yaml")
weft_add_program(inspector_debugged SOURCES debugged.c LIBRARIES inspected_later)
weft_add_program(inspector_speller SOURCES speller.c LIBRARIES inspected)
