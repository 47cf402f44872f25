/* Declaring from a packed scene, and from a save. */
#include "game.weft.h"
#include "large.weft.h"
#include "reseal.h"
#include "testing.h"

#include <weft/extension.h>

#define PINNED(name) WEFT_TEST_SOURCE_DIR "/" name

static Probe probe;
static WeftExtension *mods;

static WeftExtension *new_extension(void)
{
    WeftWorldDesc desc = probe_desc(&probe);
    return weft_extension_create(&(WeftExtensionDesc){desc.allocator, desc.on_error, desc.user});
}

static int set_up(UNUSED void **state)
{
    probe = (Probe){0};
    return (mods = new_extension()) == NULL;
}

static int tear_down(UNUSED void **state)
{
    weft_extension_destroy(mods);
    return probe.errors || probe.live_bytes;
}

static GameWorld *world_with(WeftExtension *extension)
{
    GameWorld *world = game_world_create(
        &(WeftWorldDesc){.extension = extension, .uuid_seed = 1, .on_error = probe_on_error, .user = &probe});
    if (!world)
        fail_msg("%s", probe.message);
    return world;
}

static GameWorld *world_with_rage(WeftExtension *extension, const char *path)
{
    assert_int_equal(weft_extension_add_scene(extension, path), WEFT_OK);
    GameWorld *world = world_with(extension);
    assert_int_equal(weft_tables_load(game_world_manager(world), path), WEFT_OK);
    return world;
}

static void place(GameWorld *world, const char *path)
{
    WeftScene *scene = weft_scene_open(game_world_manager(world), path);
    assert_true(scene && weft_scene_place(scene));
    weft_scene_close(scene);
}

static uint64_t hash_when_new(WeftExtension *extension)
{
    GameWorld *world = world_with(extension);
    uint64_t hash = game_world_hash(world);
    game_world_destroy(world);
    return hash;
}

static size_t read_file(const char *path, unsigned char *bytes, size_t room)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, room, file);
    assert_true(fclose(file) == 0 && size < room);
    return size;
}

static void assert_line(WeftManager *manager, uint64_t number, const char *expected)
{
    char line[1024];
    weft_entity_format(manager, weft_entity_by_number(manager, number), line, sizeof line);
    assert_string_equal(line, expected);
}

static void check_rage(const char *path)
{
    GameWorld *world = world_with_rage(mods, path);
    WeftManager *manager = game_world_manager(world);
    place(world, path);
    assert_line(
        manager, 1,
        "#1 Position{x: 0, y: 0} Monster Berserk Feud(#3){years: 30} Grudges{items: [1, 2]} "
        "Rage{level: 8, foe: #3, limit: inf, rate: 0.1, cry: \"\\\"gr\\\\\xC3\xBC\\x0a\", letter: 'r', "
        "awake: true, side: wild, traits: fast|big, scars: [{depth: 2, mood: cross, by: none}, "
        "{depth: 2, mood: cross, by: none}, {depth: 2, mood: cross, by: none}], "
        "time: [[0, 0], [0, 7], [0, 0]], home: {x: 0, y: 0}, weapon: club, cached: 9}");
    const WeftType *rage = weft_component_type(manager, weft_component_find(manager, "Anger"));
    assert_ptr_equal(weft_field_find(rage, "amount"), weft_field_find(rage, "level"));
    assert_true(weft_field_find(rage, "cached")->transient);
    assert_non_null(weft_enumerator_find(weft_field_find(rage, "time")->indexed_by[0], "quiet"));
    const WeftField *degrees = weft_component_type(manager, weft_component_find(manager, "Heat"))->fields;
    assert_true(degrees->step == 0.25 && degrees->smooth);
    assert_int_not_equal(weft_event_find(manager, "Roar"), WEFT_NO_EVENT);

    WeftEntity chief = game_monster_first(world);
    uint64_t hash = game_world_hash(world);
    assert_true(weft_component_set(manager, chief, weft_component_find(manager, "Glow"), NULL));
    assert_exactly(game_world_hash(world), hash);
    WeftComponentId grudges = weft_component_find(manager, "Grudges");
    assert_true(weft_component_splice(manager, chief, grudges, 2, 0, NULL, 2));
    assert_int_equal(
        ((const int16_t *)((const WeftList *)weft_component_peek(manager, chief, grudges))->items)[3], 5);
    assert_false(weft_component_splice(manager, chief, grudges, 0, 0, NULL, 1));
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Grudges");
    assert_true(game_entity_destroy(world, chief));
    assert_int_equal(weft_entity_count(manager), 1);
    game_world_destroy(world);
}

TEST(a_scene_declares_its_schema_with_its_defaults_options_and_former_names)
{
    check_rage("rage.scene");
}

TEST(a_stored_scene_still_does)
{
    check_rage(PINNED("declarations.scene"));
}

TEST(what_a_scenes_schema_retires_is_dropped_from_a_save)
{
    WeftExtension *earlier = new_extension();
    assert_int_equal(weft_extension_add_component(earlier, "Fury", NULL, 0), WEFT_OK);
    GameWorld *old = world_with(earlier);
    weft_extension_destroy(earlier);
    assert_int_equal(weft_entity_parse(game_world_manager(old), game_entity_create(old), "Fury"), WEFT_OK);
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(old, &save), WEFT_OK);

    assert_int_equal(weft_extension_add_save_memory(mods, save.data, save.size), WEFT_OK);
    GameWorld *world = world_with_rage(mods, "rage.scene");
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_line(game_world_manager(world), 1, "#1");
    game_buffer_release(old, &save);
    game_world_destroy(old);
    game_world_destroy(world);
}

TEST(a_scene_that_wants_one_taken_name_declares_nothing)
{
    assert_int_equal(weft_extension_set_mod(mods, "first"), WEFT_OK);
    assert_int_equal(weft_extension_add_component(mods, "Berserk", NULL, 0), WEFT_OK);
    uint64_t hash = hash_when_new(mods);
    assert_int_equal(weft_extension_set_mod(mods, "second"), WEFT_OK);
    assert_int_equal(weft_extension_add_scene(mods, "rage.scene"), WEFT_ERROR_SCHEMA);
    assert_non_null(strstr(probe.message, "first"));
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "second");
    assert_exactly(hash_when_new(mods), hash);
}

TEST(a_saves_data_is_carried_without_its_mod_or_its_rows)
{
    assert_int_equal(weft_extension_add_save(mods, PINNED("modded.save")), WEFT_OK);
    GameWorld *off = world_with(mods);
    assert_int_equal(game_world_load(off, PINNED("modded.save")), WEFT_OK);
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(off, &save), WEFT_OK);

    /* What a mod declares takes the place of what was carried. */
    GameWorld *on = world_with_rage(mods, "rage.scene");
    GameWorld *original = world_with(mods);
    assert_int_equal(weft_tables_load(game_world_manager(original), "rage.scene"), WEFT_OK);
    place(original, "rage.scene");
    assert_int_equal(game_world_load_memory(on, save.data, save.size), WEFT_OK);
    assert_exactly(game_world_hash(on), game_world_hash(original));
    game_buffer_release(off, &save);
    game_world_destroy(off);
    game_world_destroy(on);
    game_world_destroy(original);
}

/* A master with all the servants and feuds that the mod allows. */
static GameWorld *world_at_the_limits(WeftExtension *extension)
{
    GameWorld *world = world_with_rage(extension, "rage.scene");
    WeftManager *manager = game_world_manager(world);
    assert_true(game_entity_create(world));
    for (int i = 0; i < 3; i++) {
        const char *links = i < 2 ? "Feud(#1) Serves(#1)" : "Feud(#1)";
        assert_int_equal(weft_entity_parse(manager, game_entity_create(world), links), WEFT_OK);
    }
    return world;
}

static uint64_t clone_and_destroy(GameWorld *world)
{
    WeftManager *manager = game_world_manager(world);
    assert_true(game_entity_clone(world, weft_entity_by_number(manager, 2)));
    WeftEntity second_master = game_entity_clone(world, weft_entity_by_number(manager, 1));
    assert_int_equal(weft_entity_count(manager), 8);
    assert_true(game_entity_destroy(world, second_master));
    assert_int_equal(weft_entity_count(manager), 5);
    return game_world_hash(world);
}

TEST(a_carried_relation_keeps_its_options)
{
    WeftExtension *rage = new_extension();
    GameWorld *on = world_at_the_limits(rage);
    weft_extension_destroy(rage);
    assert_int_equal(game_world_save(on, "relations.save"), WEFT_OK);
    uint64_t expected = clone_and_destroy(on);

    /* The last has been saved without the mod already. */
    const char *const paths[] = {PINNED("relations.save"), "relations.save", "carried.save"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        WeftExtension *none = new_extension();
        assert_int_equal(weft_extension_add_save(none, paths[i]), WEFT_OK);
        GameWorld *off = world_with(none);
        weft_extension_destroy(none);
        assert_int_equal(game_world_load(off, paths[i]), WEFT_OK);
        assert_int_equal(game_world_save(off, "carried.save"), WEFT_OK);
        clone_and_destroy(off);
        assert_int_equal(game_world_save(off, "played.save"), WEFT_OK);
        assert_int_equal(game_world_load(on, "played.save"), WEFT_OK);
        assert_exactly(game_world_hash(on), expected);
        game_world_destroy(off);
    }
    game_world_destroy(on);
}

TEST(a_row_of_a_mods_that_the_games_own_data_names_is_carried_until_it_is_retired)
{
    WeftExtension *earlier = new_extension();
    GameWorld *old = world_with_rage(earlier, "rage.scene");
    weft_extension_destroy(earlier);
    game_armed_set(old, game_entity_create(old), (GameArmed){game_weapon_find(old, "club")});
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(old, &save), WEFT_OK);

    assert_int_equal(weft_extension_add_save_memory(mods, save.data, save.size), WEFT_OK);
    GameWorld *world = world_with(mods);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_line(game_world_manager(world), 1, "#1 Armed{weapon: club}");
    game_world_destroy(world);
    assert_int_equal(weft_extension_retire(mods, "Weapon.club"), WEFT_OK);
    world = world_with(mods);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_line(game_world_manager(world), 1, "#1 Armed{weapon: none}");
    game_buffer_release(old, &save);
    game_world_destroy(old);
    game_world_destroy(world);
}

TEST(a_save_of_the_game_alone_adds_nothing_even_past_the_limits_for_mods)
{
    LargeWorld *plain = large_world_create(&(WeftWorldDesc){.uuid_seed = 1});
    WeftBuffer save = {0};
    assert_int_equal(large_world_save_memory(plain, &save), WEFT_OK);
    assert_int_equal(weft_extension_add_save_memory(mods, save.data, save.size), WEFT_OK);
    LargeWorld *world = large_world_create(&(WeftWorldDesc){.extension = mods});
    assert_non_null(world);
    assert_int_equal(large_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_exactly(large_world_hash(world), large_world_hash(plain));
    large_buffer_release(plain, &save);
    large_world_destroy(plain);
    large_world_destroy(world);
}

TEST(a_wrong_file_is_named_with_its_fault)
{
    assert_int_equal(weft_extension_add_scene(mods, "missing.scene"), WEFT_ERROR_FILE);
    assert_one_error(probe, WEFT_ERROR_FILE, "missing.scene");
    assert_int_equal(weft_extension_add_scene(mods, PINNED("rage.yaml")), WEFT_ERROR_FORMAT);
    assert_one_error(probe, WEFT_ERROR_FORMAT, "weft pack");
    assert_int_equal(weft_extension_add_save(mods, "rage.scene"), WEFT_ERROR_FORMAT);
    assert_one_error(probe, WEFT_ERROR_FORMAT, "not a Weft save");
    assert_int_equal(weft_extension_add_save_memory(mods, NULL, 9), WEFT_ERROR_FORMAT);
    assert_one_error(probe, WEFT_ERROR_FORMAT, "empty");
}

typedef WeftStatus Declare(WeftExtension *extension, const void *data, size_t size);

static void damage_each_byte(const char *path, Declare *declare)
{
    unsigned char bytes[4096];
    size_t size = read_file(path, bytes, sizeof bytes);
    uint64_t empty = hash_when_new(mods);
    for (size_t at = 20; at < size - 8; at++) {
        WeftExtension *extension = new_extension();
        bytes[at] ^= 0x81;
        reseal(bytes, size);
        bool accepted = declare(extension, bytes, size) == WEFT_OK;
        assert_int_equal(probe.errors, !accepted);
        probe.errors = 0;
        assert_true(accepted || hash_when_new(extension) == empty);
        bytes[at] ^= 0x81;
        weft_extension_destroy(extension);
    }
}

TEST(a_damaged_file_declares_all_or_nothing)
{
    damage_each_byte("rage.scene", weft_extension_add_scene_memory);
    damage_each_byte(PINNED("modded.save"), weft_extension_add_save_memory);
    damage_each_byte(PINNED("relations.save"), weft_extension_add_save_memory);
}

static void fail_each_allocation(const char *path, WeftStatus (*declare)(WeftExtension *, const char *))
{
    uint64_t hash = hash_when_new(mods);
    for (size_t n = 1; probe.fail_at = probe.allocations + n, declare(mods, path) != WEFT_OK; n++) {
        assert_one_error(probe, WEFT_ERROR_MEMORY, "memory");
        assert_exactly(hash_when_new(mods), hash);
    }
    probe.fail_at = 0;
    assert_true(hash_when_new(mods) != hash);
}

TEST(a_lack_of_memory_declares_nothing)
{
    fail_each_allocation(PINNED("modded.save"), weft_extension_add_save);
    fail_each_allocation("rage.scene", weft_extension_add_scene);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_scene_declares_its_schema_with_its_defaults_options_and_former_names),
        CASE(a_stored_scene_still_does),
        CASE(what_a_scenes_schema_retires_is_dropped_from_a_save),
        CASE(a_scene_that_wants_one_taken_name_declares_nothing),
        CASE(a_saves_data_is_carried_without_its_mod_or_its_rows),
        CASE(a_carried_relation_keeps_its_options),
        CASE(a_row_of_a_mods_that_the_games_own_data_names_is_carried_until_it_is_retired),
        CASE(a_save_of_the_game_alone_adds_nothing_even_past_the_limits_for_mods),
        CASE(a_wrong_file_is_named_with_its_fault),
        CASE(a_damaged_file_declares_all_or_nothing),
        CASE(a_lack_of_memory_declares_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
