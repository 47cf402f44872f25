find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(NOT CHIPMUNK_INCLUDE_DIR OR NOT CHIPMUNK_LIBRARY)
    message(STATUS "No Chipmunk2D: leaving out examples/physics")
    return()
endif()

# It checks its own result, as some builds of Chipmunk2D print a greeting.
weft_add_program(physics SCHEMA game.yaml LIBRARIES "${CHIPMUNK_LIBRARY}")
target_include_directories(physics SYSTEM PRIVATE "${CHIPMUNK_INCLUDE_DIR}")
add_test(NAME example_physics COMMAND physics)
weft_label_test(example_physics physics example)
