# Defines Weft::runtime. It is built from source, so that it shares the game's compiler, flags and target.
function(_weft_add_runtime)
    get_filename_component(runtime "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime" ABSOLUTE)
    string(REGEX REPLACE "([][*?])" "[\\1]" runtime_pattern "${runtime}")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${runtime_pattern}/src/*.c")

    add_library(weft_runtime STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(Weft::runtime ALIAS weft_runtime)
    target_include_directories(weft_runtime PUBLIC "$<BUILD_INTERFACE:${runtime}/include>" PRIVATE "${runtime}/src")
    # CMake refuses this for a compiler whose standards it does not know, such as TinyCC.
    if(CMAKE_C_COMPILE_FEATURES)
        target_compile_features(weft_runtime PUBLIC c_std_11)
    endif()
    _weft_choose_platform()
    _weft_position_independent(weft_runtime)
    # A unity build would merge the features' objects, and link those that a game does not use.
    set_target_properties(weft_runtime PROPERTIES UNITY_BUILD OFF)
    # A DLL exports the systems and callbacks that it defines. MinGW would then export nothing else unmarked,
    # so it is told to go on, unless the library has asked for hidden visibility.
    set(is_dll "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>")
    if(WIN32)
        target_compile_definitions(weft_runtime INTERFACE "$<${is_dll}:WEFT_DLLEXPORT>")
    endif()
    if(MINGW)
        set(presets "$<TARGET_PROPERTY:C_VISIBILITY_PRESET>$<SEMICOLON>$<TARGET_PROPERTY:CXX_VISIBILITY_PRESET>")
        target_link_options(weft_runtime INTERFACE
            "$<$<AND:${is_dll},$<NOT:$<IN_LIST:hidden,${presets}>>>:LINKER:--export-all-symbols>")
    endif()
    # Fused multiply-adds would make timers round differently from one processor to another.
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
        target_compile_options(weft_runtime PRIVATE "$<$<BOOL:${MSVC}>:/clang:>-ffp-contract=off")
    endif()
endfunction()

# Passes on WEFT_PORT, WEFT_NO_THREADS and WEFT_NO_FILES. base/platform/platform.h decides the rest.
function(_weft_choose_platform)
    foreach(switch WEFT_PORT WEFT_NO_THREADS WEFT_NO_FILES)
        if(${switch})
            target_compile_definitions(weft_runtime PRIVATE ${switch})
        endif()
    endforeach()
    if(WEFT_PORT)
        get_filename_component(port "${WEFT_PORT}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
        if(NOT EXISTS "${port}" OR IS_DIRECTORY "${port}")
            message(FATAL_ERROR "WEFT_PORT must name the source file of a port. There is no such file:\n  ${port}")
        endif()
        target_sources(weft_runtime PRIVATE "${port}")
    elseif((UNIX OR WIN32) AND NOT EMSCRIPTEN AND NOT WEFT_NO_THREADS)
        # With Emscripten, threads are the game's choice: -pthread changes what its page needs of the server.
        set(THREADS_PREFER_PTHREAD_FLAG ON)
        find_package(Threads REQUIRED)
        target_link_libraries(weft_runtime PUBLIC Threads::Threads)
    endif()
endfunction()

# So that it can go into a shared library. Firmware has none, and no loader to fill in such code's tables.
function(_weft_position_independent target)
    get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    if(has_shared_libraries OR EMSCRIPTEN)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()
