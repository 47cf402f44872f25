weft_add_test(recovery SCHEMA game.yaml SOURCES jumps.c)

if(NOT CMAKE_CROSSCOMPILING AND NOT MSVC)
    enable_language(CXX)
    weft_add_example(exceptions SOURCES exceptions.cpp LIBRARIES recovery_game)
endif()
