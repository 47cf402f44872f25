# weft_add_scenes(<target> ECS <library> SCENES <file>...)
# Packs each x.scene.yaml to x.scene beside the target, against the schema of a library from weft_add_library.
function(weft_add_scenes target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ECS" "SCENES")
    if(NOT DEFINED arg_ECS OR NOT DEFINED arg_SCENES OR DEFINED arg_UNPARSED_ARGUMENTS)
        list(JOIN ARGV " " call)
        message(FATAL_ERROR
            "Expected weft_add_scenes(<target> ECS <library> SCENES <file>...), not weft_add_scenes(${call}).")
    endif()
    if(NOT TARGET ${target})
        message(FATAL_ERROR "weft_add_scenes(${target}): there is no such target. Add it first.")
    endif()
    set(schema "")
    if(TARGET ${arg_ECS})
        get_target_property(schema ${arg_ECS} _WEFT_SCHEMA)
    endif()
    if(NOT schema)
        message(FATAL_ERROR "weft_add_scenes(${target}): ${arg_ECS} is not a library from weft_add_library.")
    endif()

    # Each call has a target of its own, so that an edit to a scene does not even link the game again.
    set(packer ${target}_scenes)
    set(calls 1)
    while(TARGET ${packer})
        math(EXPR calls "${calls} + 1")
        set(packer ${target}_scenes${calls})
    endwhile()
    set(make_repairs "")
    if(CMAKE_GENERATOR MATCHES "Make")
        _weft_repair_makefile_depfile(${packer} make_repairs)
    endif()

    weft_generator_command(generator)
    set(packed_files "")
    foreach(file IN LISTS arg_SCENES)
        get_filename_component(scene "${file}" ABSOLUTE)
        get_source_file_property(scene_is_generated "${scene}" GENERATED)
        if(NOT EXISTS "${scene}" AND NOT scene_is_generated)
            message(FATAL_ERROR "weft_add_scenes(${target}): the scene does not exist:\n  ${scene}")
        endif()
        get_filename_component(name "${scene}" NAME_WLE)
        string(REGEX REPLACE "\\.scene$" "" name "${name}")
        get_property(taken TARGET ${target} PROPERTY _WEFT_SCENES)
        if(name IN_LIST taken)
            message(FATAL_ERROR "weft_add_scenes(${target}): two scenes would be packed to ${name}.scene. Rename one.")
        endif()
        set_property(TARGET ${target} APPEND PROPERTY _WEFT_SCENES "${name}")

        set(packed "${CMAKE_CURRENT_BINARY_DIR}/${packer}.weft/${name}.scene")
        add_custom_command(
            OUTPUT "${packed}"
            COMMAND ${generator} pack "${schema}" "${scene}" --out "${packed}" --depfile "${packed}.d" --no-empty-rules
            ${make_repairs}
            DEPENDS "${schema}" "${scene}"
            DEPFILE "${packed}.d"
            COMMENT "Packing ${name}.scene"
            VERBATIM)
        list(APPEND packed_files "${packed}")
    endforeach()

    # An OUTPUT cannot name the target's directory, so the files are copied there at every build, if they differ.
    # By policy CMP0112, naming that directory does not make the scenes wait for the target.
    set(beside "$<TARGET_FILE_DIR:${target}>")
    add_custom_target(${packer}
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${beside}"
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${packed_files} "${beside}"
        DEPENDS ${packed_files}
        COMMENT "Checking the scenes beside ${target}"
        VERBATIM)
    add_dependencies(${target} ${packer})
    # The library runs the rule of a schema that is itself generated.
    get_source_file_property(schema_is_generated "${schema}" TARGET_DIRECTORY ${arg_ECS} GENERATED)
    if(schema_is_generated)
        add_dependencies(${packer} ${arg_ECS})
    endif()
endfunction()
