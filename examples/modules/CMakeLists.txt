add_subdirectory(spatial)

# Two games with different prefixes, each of which compiles the module for itself.
foreach(game orrery crane)
    weft_add_library(${game}_ecs SCHEMA ${game}/${game}.yaml MODULES spatial)
    weft_strict(${game}_ecs)
    weft_add_example(${game} SOURCES ${game}/main.c LIBRARIES ${game}_ecs EXPECTED ${game}/expected.txt)
endforeach()
