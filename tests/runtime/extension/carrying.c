/* A mod's data while the mod is updated, off or retired, and while the game is reloaded. */
#include "extension/extension.h"
#include "game.h"
#include "game.weft.h"
#include "mods.h"

static Cast cast;
static WeftBuffer save;

/* It replaces the last save, and ends the world. */
static void save_and_end(WeftManager *manager)
{
    assert_int_equal(weft_manager_save_memory(manager, &save), WEFT_OK);
    end_world(manager);
}

static WeftManager *loaded(WeftExtension *extension, WeftStatus expected)
{
    WeftManager *manager = game_with(extension);
    assert_int_equal(weft_manager_load_memory(manager, save.data, save.size), expected);
    return manager;
}

static void release_and_end(WeftManager *manager)
{
    weft_buffer_release(manager, &save);
    end_world(manager);
}

static void save_with_both_mods(void)
{
    WeftManager *manager = game_with(both_mods());
    assert_true(populate(manager, &cast));
    save_and_end(manager);
}

/* As weft_extension_add_save would. */
static WeftExtension *carrying(WeftExtension *extension, const WeftDeclarationDesc *descs, size_t count)
{
    assert_int_equal(weft_extension_add_all(extension, descs, count, WEFT_ORIGIN_SAVE, NULL), WEFT_OK);
    return extension;
}

static WeftExtension *carrying_the_save(void)
{
    WeftExtension *extension = empty_extension();
    assert_int_equal(weft_extension_add_save_memory(extension, save.data, save.size), WEFT_OK);
    return extension;
}

static const char *const saved_names[] = {"Rage",  "Grudges", "Title",   "Roar", "PartOf",
                                          "Hates", "Burning", "Weather", "Log"};

static void note_names(UNUSED WeftStatus status, const char *message, UNUSED void *user)
{
    for (size_t i = 0; i < COUNT(saved_names); i++) {
        if (strstr(message, saved_names[i]))
            probe_note(&probe, "%s", saved_names[i]);
    }
}

TEST(a_save_with_a_missing_mods_data_is_refused_naming_all_of_it)
{
    save_with_both_mods();
    WeftManager *manager = game_world_manager(game_world_create(
        &(WeftWorldDesc){.on_error = note_names, .allocator = probe_desc(&probe).allocator}));
    assert_int_equal(weft_manager_load_memory(manager, save.data, save.size), WEFT_ERROR_SCHEMA);
    assert_trace(probe, "Burning Grudges Hates PartOf Rage Title Log Weather Roar");
    release_and_end(manager);
}

TEST(what_is_retired_is_dropped_and_not_carried)
{
    save_with_both_mods();
    WeftExtension *extension = carrying_the_save();
    for (size_t i = 0; i < COUNT(saved_names); i++)
        assert_int_equal(weft_extension_retire(extension, saved_names[i]), WEFT_OK);
    WeftManager *manager = loaded(extension, WEFT_OK);
    assert_int_equal(weft_component_find(manager, "Rage"), WEFT_NO_COMPONENT);
    assert_int_equal(weft_entity_count(manager), 3);
    release_and_end(manager);
}

TEST(an_updated_mod_takes_the_place_of_what_is_carried_and_converts_it)
{
    WeftExtension *extension = empty_extension();
    const WeftDeclarationDesc before = {
        .name = "Rage",
        FIELDS({.name = "level", .kind = WEFT_KIND_U8}, {.name = "old", .kind = WEFT_KIND_U8})};
    assert_int_equal(weft_extension_add(extension, &before), WEFT_OK);
    WeftManager *manager = game_with(extension);
    WeftEntity orc = weft_entity_create(manager);
    assert_int_equal(weft_entity_parse(manager, orc, "Rage{level: 7, old: 1}"), WEFT_OK);
    save_and_end(manager);
    extension = carrying(empty_extension(), &before, 1);
    assert_int_equal(DECLARE(extension, .name = "Fury", .renamed_from = NAMES("Rage"),
                             FIELDS({.name = "heat", .kind = WEFT_KIND_F32, .renamed_from = NAMES("level")},
                                    {.name = "fresh", .kind = WEFT_KIND_I8, .initial = "-1"})),
                     WEFT_OK);
    assert_int_equal(weft_extension_retire(extension, "Rage.old"), WEFT_OK);
    manager = loaded(carrying(extension, &before, 1), WEFT_OK);
    char text[64];
    weft_entity_format(manager, orc, text, sizeof text);
    assert_string_equal(text, "#1 Fury{heat: 7, fresh: -1}");
    release_and_end(manager);
}

TEST(what_is_carried_gives_way_to_what_the_game_has_had_or_retired)
{
    const WeftDeclarationDesc descs[] = {{.name = "Position"},
                                         {.name = "Place"},
                                         {.name = "Mana"},
                                         {.name = "Huge", FIELDS({.name = "a", .shape = {1 << 30}})}};
    WeftManager *plain = game_with(NULL),
                *manager = game_with(carrying(empty_extension(), descs, COUNT(descs)));
    assert_false(weft_manager_diff(plain, manager, NULL));
    end_world(plain);
    end_world(manager);
}

static void note_roar(UNUSED WeftManager *manager, const void *event, UNUSED float dt, UNUSED void *user)
{
    probe_note(&probe, *(const WeftEntity *)event == cast.elf ? "elf" : "other");
}

static WeftManager *with_reader(WeftManager *manager)
{
    weft_system_create(manager, &(WeftSystemDesc){.name = "Listen",
                                                  .event = weft_event_find(manager, "Roar"),
                                                  .on_event = note_roar});
    return manager;
}

static void do_nothing(UNUSED WeftManager *manager, UNUSED float dt, UNUSED void *user)
{
}

TEST(a_carried_event_goes_on_waiting_for_its_reader)
{
    WeftManager *manager = game_with(both_mods());
    assert_true(populate(with_reader(manager), &cast));
    assert_true(weft_update(manager, 0));
    assert_trace(probe, "other");
    assert_true(weft_event_emit(manager, weft_event_find(manager, "Roar"), &cast.elf));
    uint64_t hash = weft_manager_hash(manager);
    save_and_end(manager);

    manager = loaded(carrying_the_save(), WEFT_OK);
    weft_system_create(manager, &(WeftSystemDesc){.update = do_nothing});
    assert_true(weft_update(manager, 0));
    WeftSnapshot *snapshot = weft_snapshot_create(manager);
    assert_int_equal(weft_manager_take_snapshot(manager, snapshot), WEFT_OK);
    end_world(manager);
    manager = game_with(carrying_the_save());
    assert_int_equal(weft_manager_restore_snapshot(manager, snapshot), WEFT_OK);
    weft_snapshot_destroy(snapshot);
    save_and_end(manager);

    manager = with_reader(loaded(both_mods(), WEFT_OK));
    assert_true(weft_manager_hash(manager) == hash);
    assert_true(weft_update(manager, 0));
    assert_trace(probe, "elf");
    release_and_end(manager);
}

/* The world's own save has no member of any of the mod's columns, and the part has no link within it. */
TEST(a_part_that_was_streamed_out_returns_while_its_mod_is_off)
{
    for (int from_part = 0; from_part < 2; from_part++) {
        WeftManager *manager = game_with(both_mods());
        WeftEntity axe = weft_entity_create(manager), orc = weft_entity_create(manager);
        assert_true(weft_link_set(manager, weft_component_find(manager, "Hates"), orc, axe, &(int32_t){9}));
        assert_int_equal(weft_entity_parse(manager, orc, "Burning"), WEFT_OK);
        WeftBuffer part = {0};
        assert_int_equal(weft_manager_save_entities(manager, &orc, 1, &part), WEFT_OK);
        assert_true(weft_entity_destroy(manager, orc));
        save_and_end(manager);

        WeftExtension *extension = from_part ? empty_extension() : carrying_the_save();
        if (from_part) {
            assert_int_equal(weft_extension_add_save_memory(extension, part.data, part.size), WEFT_OK);
            assert_int_equal(weft_extension_retire(extension, "Weather"), WEFT_OK);
            assert_int_equal(weft_extension_retire(extension, "Log"), WEFT_OK);
        }
        manager = loaded(extension, WEFT_OK);
        assert_int_equal(
            weft_manager_merge(manager, part.data, part.size, &(WeftMergeDesc){.keep_uuids = true}), WEFT_OK);
        weft_buffer_release(manager, &part);
        save_and_end(manager);

        manager = loaded(both_mods(), WEFT_OK);
        char text[64];
        weft_entity_format(manager, weft_entity_by_number(manager, 3), text, sizeof text);
        assert_string_equal(text, "#3 Burning Hates(#1){how_much: 9}");
        release_and_end(manager);
    }
}

static WeftManager *create_game(const WeftWorldDesc *desc)
{
    return (WeftManager *)game_world_create(desc);
}

static bool start_game(WeftManager *manager, UNUSED int argc, UNUSED char **argv)
{
    load_items(manager);
    return populate(manager, &cast);
}

static void ignore(UNUSED WeftManager *manager)
{
}

static WeftExtension *extend_game(UNUSED int argc, UNUSED char **argv)
{
    probe_note(&probe, "extend");
    return both_mods();
}

TEST(a_reload_keeps_the_extension_and_its_data)
{
    WeftWorldDesc desc = probe_desc(&probe);
    WeftExtension *(*const extend)(int, char **) = extend_game;
    const WeftProgram program = {create_game, start_game, ignore, NULL, ignore, &desc, &extend};
    WeftGame game = {.program = &program, .on_error = probe_on_error};
    assert_true(weft_game_start(&game, 0, NULL));
    uint64_t hash = weft_manager_hash(game.manager);
    WeftSnapshot *snapshot = weft_snapshot_create(game.manager);
    assert_int_equal(weft_manager_take_snapshot(game.manager, snapshot), WEFT_OK);
    assert_true(weft_game_reload(&game, &program, true) && weft_game_reload(&game, &program, true));
    assert_true(weft_manager_hash(game.manager) == hash);
    assert_true(weft_component_has(game.manager, cast.orc, weft_component_find(game.manager, "Glow")));
    assert_int_equal(weft_manager_restore_snapshot(game.manager, snapshot), WEFT_OK);
    assert_trace(probe, "extend");
    assert_valid(game.manager, probe);
    weft_snapshot_destroy(snapshot);
    weft_game_stop(&game);
}

int test_carrying(void)
{
    const struct CMUnitTest tests[] = {
        MOD_TEST(a_save_with_a_missing_mods_data_is_refused_naming_all_of_it),
        MOD_TEST(what_is_retired_is_dropped_and_not_carried),
        MOD_TEST(an_updated_mod_takes_the_place_of_what_is_carried_and_converts_it),
        MOD_TEST(what_is_carried_gives_way_to_what_the_game_has_had_or_retired),
        MOD_TEST(a_carried_event_goes_on_waiting_for_its_reader),
        MOD_TEST(a_part_that_was_streamed_out_returns_while_its_mod_is_off),
        MOD_TEST(a_reload_keeps_the_extension_and_its_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
