find_package(Lua 5.4 EXACT QUIET)
if(NOT LUA_FOUND)
    message(STATUS "No Lua 5.4: leaving out examples/lua")
    return()
endif()

# It links the runtime, and no schema.
file(GLOB binding_sources CONFIGURE_DEPENDS binding/*.c)
add_library(lua_binding STATIC ${binding_sources})
target_include_directories(lua_binding SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(lua_binding PUBLIC Weft::runtime PRIVATE ${LUA_LIBRARIES})
weft_strict(lua_binding)

weft_add_example(lua_mod SCHEMA game.yaml LIBRARIES lua_binding
    ARGS "${CMAKE_CURRENT_SOURCE_DIR}/mod.lua" "$<TARGET_FILE_DIR:lua_mod>/mod.scene")
weft_add_scenes(lua_mod ECS lua_mod_game SCENES mod.scene.yaml)

# The same library, with a schema that has every feature.
weft_add_example(lua_any_schema SCHEMA "${PROJECT_SOURCE_DIR}/schema/reference.yaml" SOURCES test/main.c
    LIBRARIES lua_binding ARGS "${CMAKE_CURRENT_SOURCE_DIR}/test/test.lua" EXPECTED test/expected.txt)
weft_add_scenes(lua_any_schema ECS lua_any_schema_reference SCENES test/weapons.scene.yaml)

# Mods that declare data of their own. Each folder is put beside the program as a player would have it.
weft_add_example(lua_mods SCHEMA mods/game.yaml test/mods/later.yaml SOURCES test/mods/main.c
    LIBRARIES lua_binding weft_reload EXPECTED test/mods/expected.txt)
target_include_directories(lua_mods PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
weft_generator_command(generator)
foreach(folder mods/rage mods/tally test/mods/kinds test/mods/update/rage test/mods/rival
        test/mods/cheat test/mods/hud)
    string(REGEX REPLACE ".*mods/" "" name ${folder})
    set(from "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
    set(to "${CMAKE_CURRENT_BINARY_DIR}/mods/${name}")
    file(GLOB scripts RELATIVE "${from}" CONFIGURE_DEPENDS "${from}/*.lua")
    foreach(script IN LISTS scripts)
        configure_file("${from}/${script}" "${to}/${script}" COPYONLY)
        if(name STREQUAL tally)
            configure_file("${from}/${script}" "mods/windows/tally/${script}" @ONLY NEWLINE_STYLE CRLF)
        endif()
    endforeach()
    if(EXISTS "${from}/mod.scene.yaml")
        add_custom_command(OUTPUT "${to}/mod.scene"
            COMMAND ${generator} pack mods/game.yaml "${from}/mod.scene.yaml" --out "${to}/mod.scene"
            DEPENDS mods/game.yaml "${from}/mod.scene.yaml" "${from}/rage.yaml"
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
            VERBATIM)
        target_sources(lua_mods PRIVATE "${to}/mod.scene")
    endif()
endforeach()

weft_add_test(lua_random_declarations SOURCES test/random/main.c LIBRARIES lua_binding lua_mods_game)
target_include_directories(lua_random_declarations SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
