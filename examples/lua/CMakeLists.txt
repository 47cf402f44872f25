include(binding/Binding.cmake)
if(NOT TARGET lua_binding)
    message(STATUS "No Lua 5.4: leaving out examples/lua")
    return()
endif()

weft_add_example(lua_mod SCHEMA game.yaml LIBRARIES lua_binding
    ARGS "${CMAKE_CURRENT_SOURCE_DIR}/mod.lua" "$<TARGET_FILE_DIR:lua_mod>/mod.scene")
if(COMMAND weft_add_scenes)
weft_add_scenes(lua_mod ECS lua_mod_game SCENES mod.scene.yaml)
endif()
