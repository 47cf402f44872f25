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
