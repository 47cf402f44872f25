# A schema with more components than any one word of bits could hold.
set(wide "components:\n")
foreach(number RANGE 299)
    string(APPEND wide "  C${number}: {fields: {n: i32}}\n")
endforeach()
string(APPEND wide "families:\n")
foreach(number 0 31 32 63 64 255 256)
    string(APPEND wide "  With${number}: {all: C${number}}\n  Without${number}: {none: C${number}}\n")
endforeach()
string(APPEND wide "systems:\n  Movement: {write: C256, read: C63, none: C64}\n")
file(CONFIGURE OUTPUT wide.yaml CONTENT "${wide}")

weft_add_test(core SCHEMA game.yaml "${CMAKE_CURRENT_BINARY_DIR}/wide.yaml")

add_test(NAME core_default_error_handler COMMAND core)
set_tests_properties(core_default_error_handler PROPERTIES PASS_REGULAR_EXPRESSION "weft: Boss is at its capacity of 2")
weft_label_test(core_default_error_handler core runtime)

if(CMAKE_CROSSCOMPILING OR MSVC)
    return()
endif()

enable_language(CXX)
set_source_files_properties(gravity.c PROPERTIES LANGUAGE CXX)

# Forced inlining and loop pragmas each fail or warn at some level of optimisation.
foreach(level O0 Og Os O3)
    add_library(core_bodies_${level} OBJECT bodies.c gravity.c)
    weft_strict(core_bodies_${level})
    target_compile_options(core_bodies_${level} PRIVATE -${level})
    target_link_libraries(core_bodies_${level} PRIVATE core_game weft_test_support)
    add_dependencies(core core_bodies_${level})
endforeach()
