/* Prefabs, hashes and saves. */
#include "binding.h"

#include <string.h>

/* Pushes a zeroed userdata that `release` gets when Lua has finished with it. */
static void *push_owned(lua_State *lua, size_t size, lua_CFunction release)
{
    void *owned = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    lua_newtable(lua);
    lua_pushcfunction(lua, release);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
    return owned;
}

static int close_scene(lua_State *lua)
{
    WeftScene **scene = (WeftScene **)lua_touserdata(lua, 1);
    weft_scene_close(*scene);
    *scene = NULL;
    return 0;
}

static int spawn_prefab(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    const WeftScene *scene = *(WeftScene **)lua_touserdata(lua, lua_upvalueindex(1));
    const WeftPrefab *prefab = scene ? weft_scene_prefab(scene, name) : NULL;
    if (!prefab)
        return luaL_error(lua, "the scene has no prefab '%s'", name);
    push_entity(lua, weft_prefab_spawn(prefab));
    return 1;
}

/* weft.prefabs(path) opens a packed scene, and gives a function that spawns a prefab by its name. */
static int prefabs(lua_State *lua)
{
    const char *path = luaL_checkstring(lua, 1);
    WeftScene **scene = (WeftScene **)push_owned(lua, sizeof *scene, close_scene);
    *scene = weft_scene_open(manager_of(lua), path);
    if (!*scene)
        return luaL_error(lua, "cannot open the scene %s", path);
    lua_pushcclosure(lua, spawn_prefab, 1);
    return 1;
}

static int hash(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)weft_manager_hash(manager_of(lua)));
    return 1;
}

static int release_buffer(lua_State *lua)
{
    weft_buffer_release(manager_of(lua), lua_touserdata(lua, 1));
    return 0;
}

/* weft.save() gives the save as a string, or false. */
static int save(lua_State *lua)
{
    WeftBuffer *buffer = push_owned(lua, sizeof *buffer, release_buffer);
    if (weft_manager_save_memory(manager_of(lua), buffer) == WEFT_OK)
        lua_pushlstring(lua, buffer->data, buffer->size);
    else
        lua_pushboolean(lua, false);
    weft_buffer_release(manager_of(lua), buffer);
    return 1;
}

static int load(lua_State *lua)
{
    size_t size;
    const char *data = luaL_checklstring(lua, 1, &size);
    lua_pushboolean(lua, weft_manager_load_memory(manager_of(lua), data, size) == WEFT_OK);
    return 1;
}

const luaL_Reg state_functions[] = {
    {"prefabs", prefabs}, {"hash", hash}, {"save", save}, {"load", load}, {NULL, NULL}};
