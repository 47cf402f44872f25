# Defines lua_binding, if there is a Lua 5.4 for the target. It links the runtime, and no schema.
find_package(Lua 5.4 EXACT QUIET)
if(LUA_FOUND AND NOT TARGET lua_binding)
    file(GLOB binding_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.c")
    add_library(lua_binding STATIC ${binding_sources})
    target_include_directories(lua_binding SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
    target_link_libraries(lua_binding PUBLIC Weft::runtime PRIVATE ${LUA_LIBRARIES})
    weft_strict(lua_binding)
endif()
