/* Files and running games from before an update. */
#include "carry.h"
#include "earlier.weft.h"
#include "shared.h"

/* What earlier.save holds. */
static EarlierWorld *play_earlier(void)
{
    static const char *const entities[] = {
        "Carries{item: wood} Bag{items: [{item: twig, count: 3}, {item: flint}, {item: plank}]}",
        "Sign{shows: \"wood\", sells: ash, noted: plank, slots: [{item: ash, count: 2}]}"};
    EarlierWorld *earlier = earlier_world_create(NULL);
    WeftManager *manager = earlier_world_manager(earlier);
    assert_int_equal(weft_tables_load(manager, PINNED("earlier.scene")), WEFT_OK);
    for (size_t i = 0; i < COUNT(entities); i++)
        assert_int_equal(weft_entity_parse(manager, earlier_entity_create(earlier), entities[i]), WEFT_OK);
    return earlier;
}

TEST(an_old_save_loads_after_rows_are_reordered_added_renamed_and_retired)
{
    load_rules(world);
    assert_int_equal(game_world_load(world, PINNED("earlier.save")), WEFT_OK);
    assert_string_equal(text_of(world, game_carries_first(world)),
                        "Carries{item: timber} Bag{items: [{item: timber, count: 3}, {item: none, count: 0}, "
                        "{item: plank, count: 0}]}");
}

TEST(a_string_or_an_enum_becomes_a_reference_and_a_reference_a_string)
{
    load_rules(world);
    game_world_load(world, PINNED("earlier.save"));
    assert_string_equal(text_of(world, game_sign_first(world)),
                        "Sign{text: \"\", shows: timber, sells: ash, noted: \"plank\", "
                        "slots: [{item: ash, count: 2}, {item: none, count: 0}]}");
}

TEST(the_pinned_save_has_the_hash_of_the_game_that_it_was_made_from)
{
    EarlierWorld *earlier = play_earlier();
    assert_int_equal(earlier_world_hash(earlier), 0x305DBEBBEB0DCD3DU);
    assert_int_equal(earlier_world_load(earlier, PINNED("earlier.save")), WEFT_OK);
    assert_int_equal(earlier_world_hash(earlier), 0x305DBEBBEB0DCD3DU);
    earlier_world_destroy(earlier);
}

static void check_earlier_rows(void)
{
    const GameItem *wood = game_item_row(world, 2);
    assert_true(ITEM("wood") == 2 && ITEM("log") == 2 && game_item_count(world) == 5);
    assert_true(wood->price == 1 && wood->burns_to == ITEM("ash") && !wood->title[0]);
    assert_string_equal(text_of(world, game_prefab_spawn(world, wood->drops)),
                        "Carries{item: ash} Worth{coins: 3}");
    const GameRecipe *recipe = game_recipe_row(world, 1);
    assert_true(recipe->seconds == 1.5F && recipe->needs.items[0].item == 2 &&
                recipe->needs.items[0].count == 2);
}

TEST(old_packed_rows_load_after_their_table_has_changed)
{
    assert_int_equal(weft_tables_load(MANAGER, PINNED("earlier.scene")), WEFT_OK);
    check_earlier_rows();
}

TEST(rows_and_their_ids_outlast_a_reload_that_changes_the_fields)
{
    EarlierWorld *earlier = play_earlier();
    assert_true(weft_carry_state(earlier_world_manager(earlier), MANAGER));
    earlier_world_destroy(earlier);
    assert_int_equal(game_carries_get(world, game_carries_first(world))->item, 2);
    check_earlier_rows();
}

TEST(a_reload_that_runs_out_of_memory_leaks_nothing)
{
    EarlierWorld *earlier = play_earlier();
    bool carried = false;
    for (size_t n = 1; !carried; n++) {
        Probe own = {0};
        WeftWorldDesc desc = probe_desc(&own);
        GameWorld *next = game_world_create(&desc);
        own.fail_at = own.allocations + n;
        carried = weft_carry_state(earlier_world_manager(earlier), game_world_manager(next));
        assert_true(carried || own.status == WEFT_ERROR_MEMORY);
        game_world_destroy(next);
        assert_int_equal(own.live_bytes, 0);
    }
    earlier_world_destroy(earlier);
}

int test_updates(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_old_save_loads_after_rows_are_reordered_added_renamed_and_retired),
        WORLD_TEST(a_string_or_an_enum_becomes_a_reference_and_a_reference_a_string),
        WORLD_TEST(the_pinned_save_has_the_hash_of_the_game_that_it_was_made_from),
        WORLD_TEST(old_packed_rows_load_after_their_table_has_changed),
        WORLD_TEST(rows_and_their_ids_outlast_a_reload_that_changes_the_fields),
        WORLD_TEST(a_reload_that_runs_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
