weft_add_test(large_values SCHEMA game.yaml LABELS portable)

# No function on these paths may have a large frame, whatever the compiler makes of it.
if(NOT MSVC)
    target_compile_options(large_values PRIVATE -Wframe-larger-than=65536)
endif()
