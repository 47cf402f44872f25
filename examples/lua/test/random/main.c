/* Gives declarations.lua the declaring functions, and extensions to try them on. */
#include "binding/binding.h"
#include "game.weft.h"
#include "testing.h"

#include <lualib.h>

static Probe probe;

/* Adds each component with its defaults, and takes the world through a save. */
static uint64_t use(GameWorld *world)
{
    WeftManager *manager = game_world_manager(world);
    WeftEntity entity = game_entity_create(world);
    for (WeftComponentId id = 1; weft_component_name(manager, id); id++) {
        if (weft_component_kind(manager, id) == WEFT_COMPONENT_DATA)
            assert_true(weft_component_set(manager, entity, id, NULL));
    }
    uint64_t hash = game_world_hash(world);
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    if (game_world_load_memory(world, save.data, save.size) != WEFT_OK)
        fail_msg("%s", probe.message);
    game_buffer_release(world, &save);
    assert_true(game_world_hash(world) == hash);
    assert_valid(manager, probe);
    return hash;
}

/* extend(declare): calls it with a new extension. Returns a world's hash, or why there can be no world. */
static int extend(lua_State *lua)
{
    probe = (Probe){0};
    WeftWorldDesc desc = probe_desc(&probe);
    WeftExtension *extension = weft_extension_create(
        &(WeftExtensionDesc){.allocator = desc.allocator, .on_error = probe_on_error, .user = &probe});
    desc.extension = script_of(lua)->extension = extension;
    lua_call(lua, 0, 0);
    GameWorld *world = game_world_create(&desc);
    weft_extension_destroy(extension);
    assert_int_equal(probe.errors > 0, !world);
    if (world)
        lua_pushinteger(lua, (lua_Integer)use(world));
    else
        lua_pushstring(lua, probe.message);
    game_world_destroy(world);
    assert_int_equal(probe.live_bytes, 0);
    return 1;
}

/* reported(): what the extension has reported since the last call, or nil. */
static int reported(lua_State *lua)
{
    assert_true(probe.errors <= 1);
    lua_pushstring(lua, probe.errors ? probe.message : NULL);
    probe.errors = 0;
    return 1;
}

/* starve(n): the nth allocation from now fails. 0 is none. */
static int starve(lua_State *lua)
{
    probe.fail_at = probe.allocations + (size_t)luaL_checkinteger(lua, 1);
    return 0;
}

TEST(a_random_declaration_is_accepted_or_explained_and_forgotten)
{
    lua_State *lua = luaL_newstate();
    Script script = {.lua = lua};
    *(Script **)lua_getextraspace(lua) = &script;
    luaL_openlibs(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, declaring_functions, 0);
    lua_setglobal(lua, "weft");
    lua_register(lua, "extend", extend);
    lua_register(lua, "reported", reported);
    lua_register(lua, "starve", starve);
    if (luaL_dofile(lua, WEFT_TEST_SOURCE_DIR "/test/random/declarations.lua"))
        fail_msg("%s", lua_tostring(lua, -1));
    lua_close(lua);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_declaration_is_accepted_or_explained_and_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
