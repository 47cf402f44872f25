weft_add_test(reload SCHEMA game.yaml later.yaml lacking.yaml retyped.yaml retiring.yaml shared.yaml
    LIBRARIES weft_reload LABELS threads)
if(MINGW OR CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_dependencies(reload weft_host) # so that every compiler's warnings reach it
endif()
