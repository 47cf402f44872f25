# What every C test links: cmocka, and the headers in support/.
add_library(weft_test_support INTERFACE)
target_include_directories(weft_test_support INTERFACE support)

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY)
    target_include_directories(weft_test_support SYSTEM INTERFACE "${CMOCKA_INCLUDE_DIR}")
    target_link_libraries(weft_test_support INTERFACE "${CMOCKA_LIBRARY}")
else()
    message(STATUS "No cmocka for this platform: the tests use the stand-in in tests/support/cross")
    add_library(weft_cmocka STATIC EXCLUDE_FROM_ALL support/cross/cmocka.c)
    weft_strict(weft_cmocka)
    target_include_directories(weft_cmocka SYSTEM PUBLIC support/cross)
    target_link_libraries(weft_test_support INTERFACE weft_cmocka)
endif()

weft_add_directories("runtime/*")
weft_add_directories(reference)
