include("${CMAKE_CURRENT_LIST_DIR}/WeftAddModule.cmake")

# weft_add_library(<name> SCHEMA <file> [MODULES <module>...])
# A static library of the code generated from the schema. Linking it gives <stem>.weft.h and the runtime.
function(weft_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SCHEMA" "MODULES")
    if(NOT DEFINED arg_SCHEMA OR DEFINED arg_UNPARSED_ARGUMENTS)
        list(JOIN ARGV " " call)
        message(FATAL_ERROR "Expected weft_add_library(<name> SCHEMA <file> [MODULES <module>...]), not weft_add_library(${call}).")
    endif()
    if(NOT CMAKE_C_COMPILER_LOADED)
        message(FATAL_ERROR "weft_add_library(${name}) compiles C: add C to the languages in project().")
    endif()
    get_filename_component(schema "${arg_SCHEMA}" ABSOLUTE)
    get_source_file_property(schema_is_generated "${schema}" GENERATED)
    if(NOT EXISTS "${schema}" AND NOT schema_is_generated)
        message(FATAL_ERROR "weft_add_library(${name}): the schema does not exist:\n  ${schema}")
    endif()

    get_filename_component(stem "${schema}" NAME_WLE)
    set(directory "${CMAKE_CURRENT_BINARY_DIR}/${name}.weft")
    set(latest "${directory}/latest")
    set(depfile "${latest}/${stem}.weft.d")
    _weft_describe_modules(${name} "${stem}" "${arg_MODULES}" module_options module_headers)
    set(files "${stem}.weft.h" "${stem}.weft.c" ${module_headers})
    list(TRANSFORM files PREPEND "${latest}/" OUTPUT_VARIABLE outputs)

    set(make_repairs "")
    if(CMAKE_GENERATOR MATCHES "Make")
        _weft_repair_makefile_depfile(${name} make_repairs)
    endif()

    weft_generator_command(generator)
    add_custom_command(
        OUTPUT ${outputs}
        COMMAND ${generator} generate "${schema}" --out "${latest}" --depfile "${depfile}" --no-empty-rules
            --cache "${CMAKE_BINARY_DIR}/CMakeFiles/weft-templates"
            ${module_options}
        ${make_repairs}
        DEPENDS "${schema}"
        DEPFILE "${depfile}"
        COMMENT "Generating ${stem}.weft.h and ${stem}.weft.c"
        VERBATIM)

    # What is compiled is a copy, which keeps its age when an edit to the schema leaves the text as it was.
    foreach(file IN LISTS files)
        add_custom_command(
            OUTPUT "${directory}/${file}"
            COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${latest}/${file}" "${directory}/${file}"
            DEPENDS "${latest}/${file}"
            COMMENT ""
            VERBATIM)
    endforeach()

    list(TRANSFORM files PREPEND "${directory}/")
    add_library(${name} STATIC ${files})
    _weft_compile_modules(${name} "${arg_MODULES}")
    list(TRANSFORM module_headers PREPEND "${directory}/")
    set_property(TARGET ${name} PROPERTY _WEFT_MODULE_HEADERS ${module_headers})
    target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${directory}>")
    target_link_libraries(${name} PUBLIC Weft::runtime)
    if(MINGW)
        # A DLL that passes this library on must not export its part of the runtime, or its users get that twice.
        set(is_dll "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>")
        set(passes_on "$<IN_LIST:${name},$<TARGET_PROPERTY:INTERFACE_LINK_LIBRARIES>>")
        target_link_options(${name} INTERFACE
            "$<BUILD_INTERFACE:$<$<AND:${is_dll},${passes_on}>:LINKER:--exclude-libs=$<TARGET_FILE_NAME:weft_runtime>>>")
    endif()
    _weft_position_independent(${name})
    set_target_properties(${name} PROPERTIES _WEFT_HEADER "${directory}/${stem}.weft.h")
    set_target_properties(${name} PROPERTIES _WEFT_SCHEMA "${schema}")
endfunction()

# weft_install_headers(<name> DESTINATION <directory>)
# Installs the library's header and the runtime's, and gives that directory to those who import the library.
function(weft_install_headers name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION" "")
    set(header "")
    if(TARGET ${name})
        get_target_property(header ${name} _WEFT_HEADER)
    endif()
    if(NOT header OR NOT DEFINED arg_DESTINATION OR DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR
            "Expected weft_install_headers(<name> DESTINATION <directory>), with a name from weft_add_library.")
    endif()
    get_property(module_headers TARGET ${name} PROPERTY _WEFT_MODULE_HEADERS)
    install(FILES "${header}" ${module_headers} DESTINATION "${arg_DESTINATION}")
    install(DIRECTORY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../runtime/include/weft" DESTINATION "${arg_DESTINATION}")
    target_include_directories(${name} INTERFACE "$<INSTALL_INTERFACE:${arg_DESTINATION}>")
endfunction()

# Works round two faults of DEPFILE in CMake's Makefiles. Gives a COMMAND to run after each generation.
function(_weft_repair_makefile_depfile target command)
    set(records "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir")

    # CMake adds each new depfile to this record and drops nothing, so an import that is gone would be
    # out of date for ever. Without the record it reads the depfiles afresh.
    set(${command} COMMAND "${CMAKE_COMMAND}" -E rm -f "${records}/compiler_depend.internal" PARENT_SCOPE)

    # In a subdirectory whose name has a space, it escapes one prerequisite twice, and Make stops for want
    # of a file with a backslash in its path. CMake's own file commands would turn that into a slash.
    file(RELATIVE_PATH relative "${CMAKE_BINARY_DIR}" "${records}")
    string(REPLACE " " "\\ " misspelt "${relative}")
    if(CMAKE_HOST_UNIX AND NOT misspelt STREQUAL relative)
        execute_process(
            COMMAND sh -c [[mkdir -p -- "$0" && : >>"$0/compiler_depend.ts"]] "${misspelt}"
            WORKING_DIRECTORY "${CMAKE_BINARY_DIR}")
    endif()
endfunction()
