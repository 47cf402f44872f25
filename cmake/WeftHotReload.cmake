# Splits a game's executable in two. All that includes the generated header becomes a library, which is built
# again and again. Everything else stays in the executable, the host, which exports it.
include("${CMAKE_CURRENT_LIST_DIR}/WeftSortLibraries.cmake")

# weft_reload moves a world to new code, and weft_host is the rest of the host.
function(_weft_add_reload_libraries)
    if(TARGET weft_reload)
        return()
    endif()
    get_filename_component(runtime "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime" ABSOLUTE)
    set(reload carry.c game.c whole_schema.c)
    set(host builds.c main.c os_linux.c os_windows.c)
    list(TRANSFORM reload PREPEND "${runtime}/reload/")
    list(TRANSFORM host PREPEND "${runtime}/reload/")
    add_library(weft_reload STATIC EXCLUDE_FROM_ALL ${reload})
    add_library(weft_host OBJECT EXCLUDE_FROM_ALL ${host})
    foreach(target weft_reload weft_host)
        target_include_directories(${target} PRIVATE "${runtime}/src")
        target_link_libraries(${target} PUBLIC Weft::runtime)
        set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    endforeach()
endfunction()

function(_weft_copy_properties from to)
    foreach(property IN LISTS ARGN)
        get_property(is_set TARGET ${from} PROPERTY ${property} SET)
        if(is_set)
            get_property(value TARGET ${from} PROPERTY ${property})
            set_property(TARGET ${to} PROPERTY ${property} "${value}")
        endif()
    endforeach()
endfunction()

# <name>_objects compiles the game's sources as the executable would have. Windows resources stay behind.
function(_weft_move_sources name)
    get_property(sources TARGET ${name} PROPERTY SOURCES)
    set(resources "${sources}")
    list(FILTER sources EXCLUDE REGEX "\\.(rc|manifest)$")
    list(FILTER resources INCLUDE REGEX "\\.(rc|manifest)$")
    add_library(${name}_objects OBJECT EXCLUDE_FROM_ALL ${sources})
    _weft_copy_properties(${name} ${name}_objects
        LINK_LIBRARIES INCLUDE_DIRECTORIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES PRECOMPILE_HEADERS UNITY_BUILD
        COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_FLAGS COMPILE_OPTIONS COMPILE_WARNING_AS_ERROR
        C_STANDARD C_STANDARD_REQUIRED C_EXTENSIONS CXX_STANDARD CXX_STANDARD_REQUIRED CXX_EXTENSIONS)
    get_property(dependencies TARGET ${name} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    if(dependencies)
        add_dependencies(${name}_objects ${dependencies})
    endif()
    set_property(TARGET ${name} PROPERTY SOURCES $<TARGET_OBJECTS:weft_host> ${resources})
    set_property(TARGET ${name} PROPERTY PRECOMPILE_HEADERS "")
endfunction()

function(_weft_compile_for_reloading target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(${target} PRIVATE WEFT_HOT_RELOAD $<$<BOOL:${WIN32}>:WEFT_DLLEXPORT>)
    if(NOT WIN32)
        # The first lets the compiler inline as it does in an executable. Without the second, gcc would share
        # C++ statics between builds, whatever has become of their types.
        target_compile_options(${target} PRIVATE
            $<$<COMPILE_LANGUAGE:C,CXX>:-fno-semantic-interposition> $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
    endif()
endfunction()

function(_weft_split_executable name ecs)
    _weft_add_reload_libraries()
    _weft_move_sources(${name})
    _weft_sort_libraries(${name} ${ecs})

    set(code ${name}_code)
    add_library(${code} MODULE $<TARGET_OBJECTS:${name}_objects> ${game_objects})
    _weft_copy_properties(${name} ${code} LINK_OPTIONS LINK_FLAGS EXCLUDE_FROM_ALL)
    target_link_directories(${code} PRIVATE "$<TARGET_PROPERTY:${name},LINK_DIRECTORIES>")
    add_dependencies(${code} ${ecs} ${shared_targets})
    foreach(target IN LISTS game_targets ITEMS ${name}_objects)
        _weft_compile_for_reloading(${target})
    endforeach()

    list(JOIN archives "$<SEMICOLON>" archives)
    set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON LINK_LIBRARIES
        "-Wl,--whole-archive;$<REMOVE_DUPLICATES:${archives}>;-Wl,--no-whole-archive;${host_items};weft_reload;${CMAKE_DL_LIBS}")
    if(WIN32)
        target_link_options(${name} PRIVATE LINKER:--export-all-symbols)
        target_link_libraries(${code} PRIVATE ${name})
    else()
        target_link_options(${name} PRIVATE LINKER:--no-as-needed)
        # A function of the game's wins over one of the same name in the C library, as in an executable.
        target_link_options(${code} PRIVATE LINKER:-Bsymbolic)
        add_dependencies(${name} ${code})
    endif()
    target_link_libraries(${code} PRIVATE ${shared_items})

    add_custom_command(TARGET ${code} POST_BUILD
        COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:${code}>" "-DECS=$<TARGET_FILE:${ecs}>"
            "-DOUT=$<TARGET_FILE_DIR:${name}>/$<TARGET_FILE_NAME:${name}>.code"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WeftPublish.cmake"
        VERBATIM)

    _weft_split_properties(${name} properties)
    set_target_properties(${name} PROPERTIES _WEFT_SPLIT "${properties}" _WEFT_PLAIN_NAMES "${plain_names}")
    cmake_language(EVAL CODE
        "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL _weft_check_split ${name})")
endfunction()

function(_weft_split_properties name result)
    set(values "")
    foreach(property SOURCES LINK_LIBRARIES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
        get_property(value TARGET ${name} PROPERTY ${property})
        string(APPEND values "${value}|")
    endforeach()
    set(${result} "${values}" PARENT_SCOPE)
endfunction()

# What comes after the split would end up in the wrong half, with no sign of that.
function(_weft_check_split name)
    get_property(directory TARGET ${name} PROPERTY SOURCE_DIR)
    get_property(then TARGET ${name} PROPERTY _WEFT_SPLIT)
    _weft_split_properties(${name} now)
    if(NOT now STREQUAL then)
        message(FATAL_ERROR
            "With WEFT_HOT_RELOAD, give ${name} all its sources, libraries and settings before the end of\n"
            "  ${directory}/CMakeLists.txt")
    endif()
    get_property(plain_names TARGET ${name} PROPERTY _WEFT_PLAIN_NAMES)
    foreach(library IN LISTS plain_names)
        if(TARGET ${library})
            message(FATAL_ERROR
                "With WEFT_HOT_RELOAD, add the library ${library}, which ${name} links, before the end of\n"
                "  ${directory}/CMakeLists.txt")
        endif()
    endforeach()
endfunction()
