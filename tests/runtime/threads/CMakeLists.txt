weft_add_test(threads SCHEMA game.yaml colony.yaml LABELS threads portable)

# Lets the tests count threads, and refuse one.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(threads PRIVATE -Wl,--wrap=pthread_create)
    target_compile_definitions(threads PRIVATE WRAPS_PTHREAD_CREATE)
endif()
