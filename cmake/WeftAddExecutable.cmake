option(WEFT_HOT_RELOAD "Let each game of weft_add_executable take up new builds while it runs" OFF)
include("${CMAKE_CURRENT_LIST_DIR}/WeftHotReload.cmake")

# weft_add_executable(<name> ECS <library> SOURCES <file>...)
# A game. It is an ordinary executable unless WEFT_HOT_RELOAD is on.
function(weft_add_executable name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ECS" "SOURCES")
    set(header "")
    if(TARGET "${arg_ECS}")
        get_target_property(header ${arg_ECS} _WEFT_HEADER)
    endif()
    if(NOT header OR NOT DEFINED arg_SOURCES OR DEFINED arg_UNPARSED_ARGUMENTS)
        list(JOIN ARGV " " call)
        message(FATAL_ERROR
            "Expected weft_add_executable(<name> ECS <library> SOURCES <file>...), with a library from "
            "weft_add_library, not weft_add_executable(${call}).")
    endif()
    add_executable(${name} ${arg_SOURCES})
    # Not target_link_libraries, so that the caller may use that with or without PRIVATE.
    set_property(TARGET ${name} APPEND PROPERTY LINK_LIBRARIES ${arg_ECS})
    if(WEFT_HOT_RELOAD)
        if(NOT MINGW AND NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
            message(FATAL_ERROR "WEFT_HOT_RELOAD works on Linux, and on Windows with MinGW. Switch it off here.")
        endif()
        # By the end of the directory, the caller has given the target its libraries and settings.
        cmake_language(EVAL CODE "cmake_language(DEFER CALL _weft_split_executable ${name} ${arg_ECS})")
    endif()
endfunction()
