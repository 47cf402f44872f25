# One schema without a capacity, and the same under several.
set(schemas game.yaml)
foreach(capacity 1 64 65 1000 5000)
    set(schema "${CMAKE_CURRENT_BINARY_DIR}/fixed${capacity}.yaml")
    file(CONFIGURE OUTPUT "${schema}" CONTENT "capacity: ${capacity}\nimports: [game.yaml]\n")
    list(APPEND schemas "${schema}")
endforeach()
configure_file(game.yaml game.yaml COPYONLY)

weft_add_test(memory SCHEMA ${schemas})
