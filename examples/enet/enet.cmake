# Defines the library weft_example_enet if ENet is here, and weft_add_process_test.
if(TARGET weft_example_enet OR CMAKE_CROSSCOMPILING)
    return()
endif()
find_path(ENET_INCLUDE_DIR enet/enet.h)
find_library(ENET_LIBRARY enet)
if(NOT ENET_INCLUDE_DIR OR NOT ENET_LIBRARY)
    message(STATUS "No ENet: the examples that play over UDP are not built")
    return()
endif()

add_library(weft_example_enet STATIC "${CMAKE_CURRENT_LIST_DIR}/udp.c" "${CMAKE_CURRENT_LIST_DIR}/line.c")
weft_strict(weft_example_enet)
target_include_directories(weft_example_enet PUBLIC "${CMAKE_CURRENT_LIST_DIR}")
target_include_directories(weft_example_enet SYSTEM PRIVATE "${ENET_INCLUDE_DIR}")
target_link_libraries(weft_example_enet PUBLIC Weft::runtime
    PRIVATE "${ENET_LIBRARY}" "$<$<BOOL:${WIN32}>:ws2_32;winmm>")

# Runs a script that imports processes.py, with the programs' paths as its arguments.
function(weft_add_process_test name script)
    list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE programs)
    add_test(NAME ${name} COMMAND "${WEFT_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${programs})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    foreach(program IN LISTS ARGN)
        weft_label_test(${name} ${program} example)
    endforeach()
endfunction()
