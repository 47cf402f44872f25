# Defines Weft::runtime. It is built from source, so that it shares the game's compiler, flags and target.
function(_weft_add_runtime)
    get_filename_component(runtime "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime" ABSOLUTE)
    string(REGEX REPLACE "([][*?])" "[\\1]" runtime_pattern "${runtime}")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${runtime_pattern}/src/*.c")
    set(THREADS_PREFER_PTHREAD_FLAG ON)
    find_package(Threads REQUIRED)

    add_library(weft_runtime STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(Weft::runtime ALIAS weft_runtime)
    target_include_directories(weft_runtime PUBLIC "$<BUILD_INTERFACE:${runtime}/include>" PRIVATE "${runtime}/src")
    target_compile_features(weft_runtime PUBLIC c_std_11)
    target_link_libraries(weft_runtime PUBLIC Threads::Threads)
    # A unity build would merge the features' objects, and link those that a game does not use.
    set_target_properties(weft_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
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
    if(NOT MSVC)
        # Fused multiply-adds would make timers round differently from one processor to another.
        target_compile_options(weft_runtime PRIVATE -ffp-contract=off)
    endif()
endfunction()
