weft_add_test(reload SCHEMA game.yaml later.yaml lacking.yaml retyped.yaml retiring.yaml
    LIBRARIES weft_reload LABELS threads)
target_include_directories(reload PRIVATE "${PROJECT_SOURCE_DIR}/runtime/reload")
if(MINGW OR CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_dependencies(reload weft_host) # so that every compiler's warnings reach it
endif()
