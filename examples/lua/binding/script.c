#include "binding.h"

#include <lualib.h>
#include <stdlib.h>

/* Only inside the protected call is it safe to turn the error into text. */
static int describe_error(lua_State *lua)
{
    luaL_tolstring(lua, 1, NULL);
    return 1;
}

bool script_protect(Script *script, lua_CFunction function, void *data)
{
    lua_State *lua = script->lua;
    if (!lua_checkstack(lua, 3)) {
        script->report("stack overflow");
        return false;
    }
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, describe_error);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, data);
    bool ok = lua_pcall(lua, 1, 0, top + 1) == LUA_OK;
    if (!ok)
        script->report(lua_tostring(lua, -1));
    lua_settop(lua, top);
    return ok;
}

uint32_t check_id(lua_State *lua, int index, uint32_t (*find)(const WeftManager *, const char *),
                  uint32_t none, const char *noun)
{
    if (lua_type(lua, index) != LUA_TSTRING)
        luaL_error(lua, "the %s must be a name, not a %s", noun, luaL_typename(lua, index));
    uint32_t id = find(manager_of(lua), lua_tostring(lua, index));
    if (id == none)
        luaL_error(lua, "the game has no %s '%s'", noun, lua_tostring(lua, index));
    return id;
}

static int open_libraries(lua_State *lua)
{
    luaL_openlibs(lua);
    lua_newtable(lua);
    script_of(lua)->component_ids = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_newtable(lua);
    if (script_of(lua)->extension) {
        luaL_setfuncs(lua, declaring_functions, 0);
    } else {
        luaL_setfuncs(lua, data_functions, 0);
        luaL_setfuncs(lua, field_functions, 0);
        luaL_setfuncs(lua, handler_functions, 0);
        luaL_setfuncs(lua, maths_functions, 0);
        luaL_setfuncs(lua, state_functions, 0);
    }
    lua_setglobal(lua, "weft");
    return 0;
}

static Script *open_script(Script start)
{
    Script *script = malloc(sizeof *script);
    lua_State *lua = script ? luaL_newstate() : NULL;
    if (!lua) {
        free(script);
        return NULL;
    }
    *script = start;
    script->lua = lua;
    *(Script **)lua_getextraspace(lua) = script;
    if (script_protect(script, open_libraries, NULL))
        return script;
    script_close(script);
    return NULL;
}

Script *script_open(WeftManager *manager, void (*report)(const char *message))
{
    return open_script((Script){.manager = manager, .report = report});
}

static int run_file(lua_State *lua)
{
    const char *const *path_and_argument = lua_touserdata(lua, 1);
    if (luaL_loadfilex(lua, path_and_argument[0], "t") != LUA_OK)
        return lua_error(lua);
    lua_pushstring(lua, path_and_argument[1]);
    lua_call(lua, 1, 0);
    return 0;
}

bool script_run(Script *script, const char *path, const char *argument)
{
    const char *path_and_argument[] = {path, argument};
    return script_protect(script, run_file, (void *)path_and_argument);
}

bool script_declare(WeftExtension *extension, const char *path, void (*report)(const char *message))
{
    Script *script = open_script((Script){.extension = extension, .report = report});
    bool ok = script && script_run(script, path, NULL);
    if (script)
        script_close(script);
    return ok;
}

void script_close(Script *script)
{
    script->closing = true;
    handlers_end(script);
    lua_close(script->lua);
    free(script);
}
