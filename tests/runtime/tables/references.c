/* A reference goes by its key, in two worlds whose rows have other ids. */
#include "shared.h"

static GameWorld *other;

static void note_key(const char *key)
{
    probe_note(&probe, "%s", key);
}

static void fill(GameWorld *in)
{
    WeftEntity first = make(in, "Carries{item: timber} Bag{items: [{item: ash}, {item: plank}]}");
    WeftEntity second =
        make(in, "Carries{item: \"iron ore\"} Sign{text: \"hi\", shows: plank, slots: [{item: ash}]}");
    make(in, "Carries{item: none} Nest{hatches: Ember}");
    make(in, "Carries{item: ash}");
    game_phase_run(in, GAME_PHASE_LOOK, 0);
    game_sign_get(in, second)->shows = game_item_find(in, "timber");
    game_owes_set(in, first, second, (GameOwes){game_item_find(in, "plank")});
    game_shop_get(in)->offer = game_shop_get(in)->seen = game_item_find(in, "ash");
    game_found_emit(in, (GameFound){game_item_find(in, "plank")});
    game_ripen_emit_after(in, (GameRipen){game_item_find(in, "ash")}, 5);
    game_knows_set(in, first, second, (GameKnows){game_item_find(in, "ash")});
}

static int create_both(void **state)
{
    create_world(state);
    WeftWorldDesc desc = probe_desc(&probe);
    other = game_world_create(&desc);
    LOAD_ITEMS(other, {"iron ore", 0, NULL}, {"wood", 0, NULL}, {"ash", 0, NULL});
    LOAD_ITEMS(other, {"spare", 0, NULL});
    load_rules(other);
    load_rules(world);
    on_key = NULL;
    fill(world);
    on_key = note_key;
    return 0;
}

static int destroy_both(void **state)
{
    on_key = NULL;
    if (other)
        weft_world_validate(game_world_manager(other));
    game_world_destroy(other);
    return destroy_world(state);
}

static uint64_t hash_of(const WeftSnapshot *snapshot)
{
    uint64_t hash = 0;
    assert_int_equal(game_snapshot_hash(snapshot, &hash), WEFT_OK);
    return hash;
}

static void assert_alike(void)
{
    WeftDifference difference;
    if (game_world_diff(world, other, &difference))
        fail_msg("%s", difference.text);
    assert_int_equal(game_world_hash(world), game_world_hash(other));
    assert_int_equal(game_by_item_find(other, game_item_find(other, "ash")),
                     game_by_item_find(world, ITEM("ash")));
    probe.trace[0] = 0;
    game_phase_run(other, GAME_PHASE_LOOK, 0);
    assert_trace(probe, "- ash iron ore timber plank timber");
}

TEST(worlds_with_other_ids_hash_compare_and_sort_alike)
{
    fill(other);
    assert_int_not_equal(ITEM("ash"), game_item_find(other, "ash"));
    assert_alike();
}

TEST(the_same_id_for_another_key_is_a_difference)
{
    game_world_destroy(world);
    world = game_world_create(NULL);
    load_rules(world);
    game_carries_set(world, game_entity_create(world), (GameCarries){1});
    game_carries_set(other, game_entity_create(other), (GameCarries){1});
    WeftDifference difference;
    assert_true(game_world_diff(world, other, &difference));
    assert_string_equal(difference.text, "#1 Carries.item: ash against \"iron ore\"");
    assert_int_not_equal(game_world_hash(world), game_world_hash(other));
}

TEST(a_save_loads_where_rows_have_other_ids)
{
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    assert_int_equal(game_world_load_memory(other, save.data, save.size), WEFT_OK);
    game_buffer_release(world, &save);
    assert_alike();
}

TEST(a_snapshot_moves_to_a_world_whose_rows_have_other_ids)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    game_snapshot_take(world, snapshot);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(game_snapshot_restore(other, snapshot), WEFT_OK);
        assert_string_equal(game_item_key(other, game_shop_get(other)->seen), "ash");
        WeftEntity carrier = game_carries_first(other);
        if (round)
            assert_string_equal(game_item_key(other, game_hover_get(other, carrier)->item), "ash");
        game_hover_set(other, carrier, (GameHover){game_item_find(other, "ash")});
        assert_alike();
    }
    game_snapshot_destroy(snapshot);
}

TEST(a_snapshot_outlasts_the_other_world_that_it_was_taken_of)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    LOAD_ITEMS(world, {"spare", 0, NULL});
    fill(other);
    game_snapshot_take(other, snapshot);
    game_world_destroy(other);
    other = NULL;
    uint64_t hash = game_world_hash(world);
    assert_int_equal(hash_of(snapshot), hash);
    game_world_clear(world);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    game_snapshot_destroy(snapshot);
}

TEST(a_snapshot_of_a_world_with_more_rows_is_refused)
{
    WeftSnapshot *snapshot = game_snapshot_create(other);
    game_snapshot_take(other, snapshot);
    uint64_t hash = game_world_hash(world);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "'spare'");
    assert_int_equal(game_world_hash(world), hash);
    game_snapshot_destroy(snapshot);
}

TEST(a_snapshot_keeps_the_keys_of_its_time)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    game_snapshot_take(world, snapshot);
    uint64_t hash = game_world_hash(world);
    LOAD_ITEMS(world, {"cinder", 0, "ash"}, {"coal", 0, NULL});
    assert_int_equal(hash_of(snapshot), hash);
    hash = game_world_hash(world);
    game_world_clear(world);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    game_snapshot_destroy(snapshot);
}

TEST(rows_add_nothing_to_a_snapshot)
{
    size_t sizes[2];
    for (size_t i = 0; i < 2; i++) {
        size_t before = probe.live_bytes;
        WeftSnapshot *snapshot = game_snapshot_create(world);
        game_snapshot_take(world, snapshot);
        sizes[i] = probe.live_bytes - before;
        game_snapshot_destroy(snapshot);
        weft_tables_load(MANAGER, "mod.scene");
    }
    assert_true(sizes[1] <= sizes[0]);
}

TEST(a_merge_a_clone_and_a_command_keep_the_keys)
{
    WeftBuffer save = {0};
    WeftEntity carrier = game_carries_first(world);
    assert_int_equal(game_world_save_entities(world, &carrier, 1, &save), WEFT_OK);
    assert_int_equal(game_world_merge(other, save.data, save.size, NULL), WEFT_OK);
    game_buffer_release(world, &save);
    WeftEntity clone = game_entity_clone(other, game_carries_first(other));
    GameCommands *commands = game_commands_create(other);
    game_carries_defer_set(commands, clone, (GameCarries){game_item_find(other, "plank")});
    game_commands_submit(commands);
    LOAD_ITEMS(other, {"board", 0, "plank"});
    game_update(other, 0);
    game_commands_destroy(commands);
    assert_string_equal(text_of(other, clone),
                        "Carries{item: board} Bag{items: [{item: ash, count: 1}, {item: board, count: 1}]}");
}

TEST(a_save_that_names_missing_rows_is_refused_with_each_of_them)
{
    WeftBuffer save = {0};
    Probe own = {0};
    WeftWorldDesc desc = probe_desc(&own);
    GameWorld *lacking = game_world_create(&desc);
    LOAD_ITEMS(lacking, {"ash", 0, NULL}, {"timber", 0, NULL});
    game_world_save_memory(world, &save);
    assert_int_equal(game_world_load_memory(lacking, save.data, save.size), WEFT_ERROR_SCHEMA);
    assert_int_equal(own.errors, 3);
    assert_non_null(strstr(own.message, "the save names 'Ember' in prefab"));
    assert_int_equal(game_entity_count(lacking), 0);
    game_world_destroy(lacking);
    game_buffer_release(world, &save);
}

TEST(an_id_that_no_row_has_is_refused_by_a_save_and_harms_nothing)
{
    WeftBuffer save = {0};
    WeftEntity entity = make(world, "Worth");
    game_carries_set(world, entity, (GameCarries){0});
    uint64_t hash = game_world_hash(world);
    game_carries_set(world, entity, (GameCarries){UINT32_MAX});
    assert_int_equal(game_world_save_memory(world, &save), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE,
                     "item in Carries of #5 holds 4294967295, which is no row of Item");
    assert_int_equal(game_world_hash(world), hash);
    assert_true(game_update(world, 0) && game_phase_run(world, GAME_PHASE_LOOK, 0));
    assert_string_equal(text_of(world, entity), "Carries{item: ?4294967295} Worth{coins: 0}");
}

TEST(any_key_is_printed_so_that_it_parses)
{
    char longest[256] = "";
    memset(longest, '-', 255);
    LOAD_ITEMS(world, {"none", 0, NULL}, {"12", 0, NULL}, {"a\"\\\n\xC3\xA9", 0, NULL}, {longest, 0, NULL});
    WeftBuffer save = {0};
    for (GameItem_Id id = 0; id <= game_item_count(world); id++) {
        WeftEntity entity = game_entity_create(world);
        game_carries_set(world, entity, (GameCarries){id});
        assert_int_equal(game_carries_get(world, make(world, text_of(world, entity)))->item, id);
    }
    uint64_t hash = game_world_hash(world);
    game_world_save_memory(world, &save);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    game_buffer_release(world, &save);
    assert_int_equal(weft_entity_parse(MANAGER, game_carries_first(world), "Carries{item: plonk}"),
                     WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "Item has no row named plonk");
}

#undef WORLD_TEST
#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, create_both, destroy_both)

int test_references(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(worlds_with_other_ids_hash_compare_and_sort_alike),
        WORLD_TEST(the_same_id_for_another_key_is_a_difference),
        WORLD_TEST(a_save_loads_where_rows_have_other_ids),
        WORLD_TEST(a_snapshot_moves_to_a_world_whose_rows_have_other_ids),
        WORLD_TEST(a_snapshot_outlasts_the_other_world_that_it_was_taken_of),
        WORLD_TEST(a_snapshot_of_a_world_with_more_rows_is_refused),
        WORLD_TEST(a_snapshot_keeps_the_keys_of_its_time),
        WORLD_TEST(rows_add_nothing_to_a_snapshot),
        WORLD_TEST(a_merge_a_clone_and_a_command_keep_the_keys),
        WORLD_TEST(a_save_that_names_missing_rows_is_refused_with_each_of_them),
        WORLD_TEST(an_id_that_no_row_has_is_refused_by_a_save_and_harms_nothing),
        WORLD_TEST(any_key_is_printed_so_that_it_parses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
