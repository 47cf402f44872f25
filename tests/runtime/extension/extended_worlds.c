/* What mods declare is like the schema's own. The typed calls are of a game that uses none of their modules.
 */
#include "busy.weft.h"
#include "game.weft.h"
#include "mods.h"
#include "whole.weft.h"

#define TYPED(manager) ((GameWorld *)(void *)(manager))

static Cast cast;

static WeftManager *populated(MakeWorld *make)
{
    WeftManager *manager = make(both_mods());
    assert_true(populate(manager, &cast));
    return manager;
}

static bool linked(WeftManager *manager, const char *name, WeftEntity source, WeftEntity target)
{
    return weft_link_has(manager, weft_component_find(manager, name), source, target);
}

TEST(fields_are_laid_out_as_in_c_and_start_with_their_initial_values)
{
    WeftManager *manager = populated(game_with);
    const WeftType *type = weft_component_type(manager, weft_component_find(manager, "rage"));
    assert_int_equal(type->size, sizeof(Rage));
    assert_int_equal(weft_field_find(type, "weapon")->offset, offsetof(Rage, weapon));
    Rage *rage = rage_of(manager, cast.orc);
    assert_true(rage->foe == cast.axe && rage->level == 7 && rage->mood == 1 && rage->marks == 2);
    assert_string_equal(rage->cry, "grr");
    assert_exactly(rage->spots[1].y, 2);
    assert_int_equal(rage->by_mood[2], 4);
    assert_int_equal(rage->weapon, game_item_find(TYPED(manager), "axe"));
    assert_exactly(*(double *)weft_singleton_get(manager, weft_singleton_find(manager, "Weather")), 1.5);
    WeftComponentId title = weft_component_find(manager, "Title");
    assert_true(weft_component_set(manager, cast.orc, title, NULL));
    assert_string_equal(((WeftList *)weft_component_get(manager, cast.orc, title))->items, "");
    end_world(manager);
}

TEST(a_loop_over_all_names_comes_to_them)
{
    WeftManager *manager = populated(game_with);
    for (WeftComponentId id = 1; weft_component_name(manager, id); id++) {
        if (*weft_component_name(manager, id))
            probe_note(&probe, "%s", weft_component_name(manager, id));
        else
            assert_int_equal(weft_component_kind(manager, id), WEFT_COMPONENT_UNKNOWN);
    }
    assert_trace(probe, "Position Still Burning Glow Grudges Hates PartOf Rage Title");
    WeftComponentId ids[8];
    assert_int_equal(weft_entity_components(manager, cast.elf, ids, 8), 2);
    assert_string_equal(weft_component_name(manager, ids[1]), "Title");
    WeftFamilyId family = 1;
    while (weft_family_name(manager, family + 1))
        family++;
    assert_string_equal(weft_family_name(manager, family), "Title");
    assert_int_equal(weft_family_first(manager, family), cast.elf);
    end_world(manager);
}

static void note_span(WeftManager *manager, const WeftEntity *entities, size_t count, UNUSED void *user)
{
    probe_note(&probe, "span:%d:%d", (int)count, (int)rage_of(manager, *entities)->level);
}

static void note_rage(WeftManager *manager, WeftEntity entity, void *what)
{
    probe_note(&probe, "%s:%d", (char *)what, (int)rage_of(manager, entity)->level);
}

static void calm_down(WeftManager *manager, WeftEntity entity, UNUSED float dt, UNUSED void *user)
{
    rage_of(manager, entity)->level--;
}

static void use_in_systems(MakeWorld *make)
{
    WeftManager *manager = populated(make);
    WeftComponentId ids[] = {weft_component_find(manager, "Rage"), weft_component_find(manager, "Position")};
    WeftFamilyId family = weft_family_create(manager, &(WeftFamilyDesc){.all = ids, .all_count = 2});
    weft_listener_add(manager, family, &(WeftListenerDesc){note_rage, note_rage, (char[]){"heard"}, 0});
    WeftWatch *watch = weft_watch_create(manager, ids[0]);
    WeftChange change;
    assert_true(weft_watch_next(weft_watch_begin(watch), &change) && !change.old);
    weft_system_create(manager, &(WeftSystemDesc){.family = family, .process = calm_down});
    assert_true(weft_update(manager, 1));
    weft_family_each_span(manager, family, note_span, NULL);
    assert_true(weft_watch_next(weft_watch_begin(watch), &change) && ((const Rage *)change.old)->level == 7);
    WeftCommands *commands = weft_commands_create(manager);
    assert_true(weft_component_defer_set(commands, cast.elf, ids[0], NULL) &&
                weft_component_defer_set(commands, cast.elf, ids[1], NULL) &&
                weft_component_defer_push(commands, cast.elf, weft_component_find(manager, "Title"), "e", 1));
    weft_entity_defer_destroy(commands, cast.orc);
    weft_commands_submit(commands);
    assert_true(weft_update(manager, 1));
    assert_trace(probe, "span:1:6 heard:3 heard:6");
    assert_false(weft_entity_alive(manager, cast.axe));
    end_world(manager);
    assert_trace(probe, "heard:2");
}

TEST(they_work_in_systems_spans_listeners_watches_and_commands)
{
    use_in_systems(game_with);
    use_in_systems(busy_with);
}

TEST(a_typed_destroy_follows_their_relations)
{
    WeftManager *manager = populated(game_with);
    game_entity_destroy(TYPED(manager), cast.orc);
    assert_false(weft_entity_alive(manager, cast.axe));
    assert_false(weft_component_has(manager, cast.elf, weft_component_find(manager, "Hates")));
    end_world(manager);
}

static void note_roar(UNUSED WeftManager *manager, const void *event, UNUSED float dt, UNUSED void *user)
{
    probe_note(&probe, *(const WeftEntity *)event == cast.elf ? "elf" : "other");
}

TEST(an_event_waits_only_until_its_readers_have_had_it)
{
    WeftManager *manager = populated(busy_with);
    WeftEventId roar = weft_event_find(manager, "Roar");
    weft_event_clear(manager, roar);
    weft_system_create(manager, &(WeftSystemDesc){.event = roar, .on_event = note_roar, .local = true});
    assert_true(weft_event_emit(manager, roar, &cast.orc));
    assert_int_equal(weft_event_read(manager, roar, NULL, 0), 1);
    weft_system_create(manager, &(WeftSystemDesc){.event = roar, .on_event = note_roar});
    assert_true(weft_event_emit(manager, roar, &cast.elf));
    assert_true(weft_event_emit(manager, weft_event_find(manager, "Bump"), &(int32_t){4}));
    assert_true(weft_update(manager, 1));
    assert_trace(probe, "other elf elf");
    assert_int_equal(weft_event_read(manager, roar, NULL, 0), 1);
    assert_int_equal(((BusyTurn *)weft_singleton_get(manager, 1))->number, 4);
    end_world(manager);
}

TEST(a_snapshot_restores_them_in_any_world_with_an_equal_extension)
{
    WeftManager *manager = populated(game_with), *equal = game_with(both_mods()), *plain = game_with(NULL);
    uint64_t hash = game_world_hash(TYPED(manager)), of_snapshot;
    assert_true(hash == weft_manager_hash(manager));
    WeftSnapshot *snapshot = game_snapshot_create(TYPED(manager));
    assert_int_equal(game_snapshot_take(TYPED(manager), snapshot), WEFT_OK);
    game_world_clear(TYPED(manager));
    assert_int_equal(game_snapshot_restore(TYPED(manager), snapshot), WEFT_OK);
    assert_true(game_world_hash(TYPED(manager)) == hash);
    end_world(manager);
    assert_int_equal(game_snapshot_hash(snapshot, &of_snapshot), WEFT_OK);
    assert_int_equal(game_snapshot_restore(TYPED(equal), snapshot), WEFT_OK);
    assert_true(game_world_hash(TYPED(equal)) == hash && of_snapshot == hash);
    assert_int_equal(game_snapshot_restore(TYPED(plain), snapshot), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "another extension");
    game_snapshot_destroy(snapshot);
    end_world(equal);
    end_world(plain);
}

TEST(a_restore_takes_a_local_component_from_an_entity_that_vanishes)
{
    WeftManager *manager = game_with(both_mods());
    WeftSnapshot *snapshot = game_snapshot_create(TYPED(manager));
    assert_int_equal(game_snapshot_take(TYPED(manager), snapshot), WEFT_OK);
    assert_true(populate(manager, &cast));
    assert_int_equal(game_snapshot_restore(TYPED(manager), snapshot), WEFT_OK);
    assert_int_equal(weft_family_count(manager, weft_family_find(manager, "Glow")), 0);
    game_snapshot_destroy(snapshot);
    end_world(manager);
}

TEST(a_diff_names_what_differs)
{
    WeftManager *a = populated(game_with), *b = populated(game_with), *plain = game_with(NULL);
    WeftDifference difference;
    assert_false(game_world_diff(TYPED(a), TYPED(b), NULL));
    assert_true(weft_link_set(b, weft_component_find(b, "Hates"), cast.orc, cast.elf, &(int32_t){1}));
    assert_true(game_world_diff(TYPED(a), TYPED(b), &difference));
    assert_string_equal(difference.name, "Hates");
    assert_true(game_world_diff(TYPED(a), TYPED(plain), NULL));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "different schemas");
    end_world(a);
    end_world(b);
    end_world(plain);
}

TEST(a_save_goes_to_a_game_that_has_them_compiled_in_and_back)
{
    WeftManager *manager = populated(game_with);
    uint64_t hash = weft_manager_hash(manager);
    WholeWorld *whole = whole_world_create(NULL);
    WeftBuffer save = {0}, again = {0};
    load_items(whole_world_manager(whole));
    assert_int_equal(game_world_save_memory(TYPED(manager), &save), WEFT_OK);
    assert_int_equal(whole_world_load_memory(whole, save.data, save.size), WEFT_OK);
    assert_int_equal(whole_rage_get(whole, cast.orc)->by_mood[WHOLE_MOOD_WILD], 4);
    assert_int_equal(whole_world_save_memory(whole, &again), WEFT_OK);
    game_world_clear(TYPED(manager));
    assert_int_equal(game_world_load_memory(TYPED(manager), again.data, again.size), WEFT_OK);
    assert_true(weft_manager_hash(manager) == hash);
    whole_buffer_release(whole, &again);
    weft_buffer_release(manager, &save);
    whole_world_destroy(whole);
    end_world(manager);
}

static void note_placed(UNUSED GameWorld *world, WeftEntity saved, WeftEntity placed, void *orc)
{
    if (saved == cast.orc)
        *(WeftEntity *)orc = placed;
}

static void assert_is_a_whole_copy(WeftManager *manager, WeftEntity orc)
{
    WeftEntity axe = rage_of(manager, orc)->foe;
    const WeftList *grudges = weft_component_peek(manager, orc, weft_component_find(manager, "Grudges"));
    assert_true(orc != cast.orc && axe != cast.axe && linked(manager, "PartOf", axe, orc));
    assert_int_equal(*(WeftEntity *)grudges->items, axe);
}

TEST(clones_and_merges_keep_their_references)
{
    WeftManager *manager = populated(game_with);
    WeftBuffer part = {0};
    WeftEntity all[] = {cast.orc, cast.axe, cast.elf}, merged = WEFT_NO_ENTITY;
    assert_int_equal(game_world_save_entities(TYPED(manager), all, 3, &part), WEFT_OK);
    assert_is_a_whole_copy(manager, game_entity_clone(TYPED(manager), cast.orc));
    assert_int_equal(game_world_merge(TYPED(manager), part.data, part.size,
                                      &(GameWorld_MergeDesc){.placed = note_placed, .user = &merged}),
                     WEFT_OK);
    assert_is_a_whole_copy(manager, merged);
    assert_int_equal(weft_link_targets(manager, weft_component_find(manager, "Hates"), merged, NULL, 0), 1);
    weft_buffer_release(manager, &part);
    end_world(manager);
}

TEST(compaction_moves_them_with_their_references)
{
    WeftManager *manager = populated(game_with);
    /* The three are made again behind a crowd, which then goes. */
    game_world_clear(TYPED(manager));
    WeftEntity crowd[100];
    for (size_t i = 0; i < COUNT(crowd); i++)
        crowd[i] = weft_entity_create(manager);
    assert_true(populate(manager, &cast));
    rage_of(manager, cast.orc)->foe = cast.axe;
    for (size_t i = 0; i < COUNT(crowd); i++)
        weft_entity_destroy(manager, crowd[i]);
    assert_int_equal(game_world_compact(TYPED(manager), NULL, NULL), WEFT_OK);
    WeftEntity orc = weft_family_first(manager, weft_family_find(manager, "Rage"));
    assert_is_a_whole_copy(manager, orc);
    assert_true(
        linked(manager, "Hates", weft_family_first(manager, weft_family_find(manager, "Title")), orc));
    end_world(manager);
}

TEST(a_world_in_fixed_memory_holds_its_capacity_of_them)
{
    WeftExtension *extension = both_mods();
    assert_int_equal(DECLARE(extension, .name = "Large", FIELDS({.name = "bytes", .shape = {9000}})),
                     WEFT_OK);
    WeftWorldDesc desc = {.user = &probe, .on_error = probe_on_error, .extension = extension};
    desc.memory = malloc(GAME_WORLD_BYTES + weft_extension_world_bytes(extension, 300));
    desc.memory_size = GAME_WORLD_BYTES;
    assert_null(game_world_create(&desc));
    assert_one_error(probe, WEFT_ERROR_MEMORY, "weft_extension_world_bytes");
    desc.memory_size += weft_extension_world_bytes(extension, 300);
    WeftManager *manager = game_world_manager(game_world_create(&desc));
    weft_extension_destroy(extension);
    for (WeftEntity count = 0, last = WEFT_NO_ENTITY; count < 300; count++) {
        WeftEntity entity = weft_entity_create(manager);
        assert_int_equal(weft_entity_parse(manager, entity, "Rage Large Glow"), WEFT_OK);
        assert_true(
            weft_component_splice(manager, entity, weft_component_find(manager, "Title"), 0, 0, NULL, 20));
        assert_true(!last ||
                    (weft_link_set(manager, weft_component_find(manager, "Hates"), entity, last, NULL) &&
                     weft_link_set(manager, weft_component_find(manager, "PartOf"), entity, last, NULL)));
        last = entity;
    }
    end_world(manager);
    free(desc.memory);
}

int test_extended_worlds(void)
{
    const struct CMUnitTest tests[] = {
        MOD_TEST(fields_are_laid_out_as_in_c_and_start_with_their_initial_values),
        MOD_TEST(a_loop_over_all_names_comes_to_them),
        MOD_TEST(they_work_in_systems_spans_listeners_watches_and_commands),
        MOD_TEST(a_typed_destroy_follows_their_relations),
        MOD_TEST(an_event_waits_only_until_its_readers_have_had_it),
        MOD_TEST(a_snapshot_restores_them_in_any_world_with_an_equal_extension),
        MOD_TEST(a_restore_takes_a_local_component_from_an_entity_that_vanishes),
        MOD_TEST(a_diff_names_what_differs),
        MOD_TEST(a_save_goes_to_a_game_that_has_them_compiled_in_and_back),
        MOD_TEST(clones_and_merges_keep_their_references),
        MOD_TEST(compaction_moves_them_with_their_references),
        MOD_TEST(a_world_in_fixed_memory_holds_its_capacity_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
