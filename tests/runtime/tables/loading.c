/* Loading rows, and reading them. */
#include "shared.h"

TEST(a_table_starts_empty)
{
    assert_int_equal(game_item_count(world), 0);
    assert_int_equal(ITEM("ash"), 0);
    assert_null(game_item_row(world, 1));
    assert_null(game_item_key(world, 1));
    assert_int_equal(game_prefab_spawn(world, 1), WEFT_NO_ENTITY);
}

TEST(rows_have_their_values_and_defaults)
{
    if (weft_tables_load(game_world_manager(world), "rules.scene") != WEFT_OK)
        fail();
    GameItem_Id timber = game_item_find(world, "timber");
    const GameItem *row = game_item_row(world, timber);
    assert_string_equal(row->title, "Timber");
    assert_string_equal(game_item_key(world, row->burns_to), "ash");
    assert_int_equal(timber, 2);
    assert_ptr_equal(game_item_row_unchecked(world, timber), row);
    assert_int_equal(game_item_count(world), 4);
    assert_int_equal(ITEM("Timber") + ITEM("") + ITEM(NULL), 0);
    assert_true(!game_item_row(world, 0) && !game_item_row(world, 5) && !game_item_row(world, UINT32_MAX));

    const GameRecipe *recipe = game_recipe_row(world, game_recipe_find(world, "plank"));
    assert_int_equal(recipe->needs.count, 2);
    assert_true(recipe->needs.items[0].item == timber && recipe->needs.items[0].count == 2);
    assert_true(recipe->needs.items[1].item == ITEM("ash") && recipe->needs.items[1].count == 1);
    assert_string_equal(recipe->hint.items, "Saw it");
    recipe = game_recipe_row(world, game_recipe_find(world, "rest"));
    assert_true(recipe->seconds == 1.5F && !recipe->needs.count && !recipe->makes);
    assert_string_equal(recipe->hint.items, "");
    assert_int_equal(game_layer_row(world, 1)->tiles.items[2], 4000000000U);
    assert_string_equal(game_layer_row(world, 1)->names.items[1], "sand");
}

TEST(a_prefab_field_leads_to_a_spawn)
{
    load_rules(world);
    const GameItem *row = game_item_row(world, ITEM("timber"));
    WeftEntity ember = game_prefab_spawn(world, row->drops);
    assert_string_equal(text_of(world, ember), "Carries{item: ash} Worth{coins: 3}");
    assert_string_equal(game_prefab_key(world, row->drops), "Ember");
    load_rules(world);
    assert_int_equal(game_prefab_count(world), 1);
    assert_int_equal(game_worth_get(world, game_prefab_spawn(world, row->drops))->coins, 3);
}

TEST(a_mod_adds_rows_and_replaces_whole_ones_with_the_same_ids)
{
    load_rules(world);
    GameItem_Id plank = ITEM("plank");
    assert_int_equal(weft_tables_load(MANAGER, "mod.scene"), WEFT_OK);
    assert_true(ITEM("plank") == plank && ITEM("coal") == 5);
    assert_true(game_item_row(world, plank)->price == 6 && !game_item_row(world, plank)->title[0]);
    assert_int_equal(game_item_row(world, ITEM("timber"))->price, 2);
    assert_int_equal(game_worth_get(world, game_prefab_spawn(world, game_item_row(world, 5)->drops))->coins,
                     8);
}

TEST(a_pointer_to_a_row_stays_good_and_current)
{
    load_rules(world);
    const GameItem *plank = game_item_row(world, ITEM("plank"));
    const char *plank_key = game_item_key(world, ITEM("plank"));
    for (int32_t i = 0; i < 100; i++) {
        char key[16];
        (void)snprintf(key, sizeof key, "new%d", (int)i);
        assert_int_equal(LOAD_ITEMS(world, {key, i, NULL}, {"plank", i, NULL}), WEFT_OK);
        assert_int_equal(plank->price, i);
    }
    assert_string_equal(plank_key, "plank");
    assert_int_equal(game_item_row(world, ITEM("new7"))->price, 7);
}

TEST(replaced_items_last_until_the_next_update_and_loading_again_leaks_nothing)
{
    load_rules(world);
    const GameStack *needs = game_recipe_row(world, 1)->needs.items;
    load_rules(world);
    assert_int_equal(needs[0].count, 2);
    game_update(world, 0);
    size_t bytes = probe.live_bytes;
    for (int i = 0; i < 5; i++) {
        load_rules(world);
        game_update(world, 0);
    }
    assert_int_equal(probe.live_bytes, bytes);
}

TEST(a_row_that_is_renamed_while_the_game_runs_keeps_its_id)
{
    LOAD_ITEMS(world, {"wood", 1, NULL});
    WeftEntity entity = make(world, "Carries{item: wood}");
    load_rules(world);
    assert_string_equal(text_of(world, entity), "Carries{item: timber}");
    assert_true(ITEM("wood") == 1 && game_item_count(world) == 4);
}

TEST(an_old_mod_patches_a_row_by_its_former_key)
{
    load_rules(world);
    LOAD_ITEMS(world, {"wood", 30, NULL});
    assert_int_equal(game_item_row(world, ITEM("timber"))->price, 30);
    assert_string_equal(game_item_key(world, ITEM("wood")), "timber");
    LOAD_ITEMS(world, {"wood", 40, NULL}, {"timber", 50, NULL});
    assert_true(ITEM("wood") == 5 && game_item_row(world, 5)->price == 40);
    assert_int_equal(game_item_row(world, ITEM("timber"))->price, 50);
}

TEST(rows_outlast_a_clear_and_a_load)
{
    WeftBuffer save = {0};
    game_world_save_memory(world, &save);
    size_t size = save.size;
    uint64_t hash = game_world_hash(world);
    load_rules(world);
    game_world_clear(world);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    game_world_save_memory(world, &save);
    assert_true(game_item_count(world) == 4 && game_world_hash(world) == hash && save.size == size);
    game_buffer_release(world, &save);
}

TEST(a_load_takes_effect_at_once_for_open_scenes_and_parallel_systems)
{
    load_rules(world);
    WeftScene *level = weft_scene_open(MANAGER, "level.scene");
    weft_tables_load(MANAGER, "mod.scene");
    assert_true(weft_scene_place(level) && game_update(world, 0));
    assert_string_equal(text_of(world, weft_scene_find(level, "trader")),
                        "Carries{item: plank} Worth{coins: 6} Nest{hatches: Ember}");
    assert_int_equal(game_carries_get(world, weft_scene_find(level, "chest"))->item, ITEM("timber"));
    assert_int_equal(game_shop_get(world)->offer, ITEM("plank"));
    weft_scene_close(level);
}

TEST(a_file_that_names_a_missing_row_is_refused_and_changes_nothing)
{
    assert_int_equal(weft_tables_load(MANAGER, "mod.scene"), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "'mod.scene': the scene names 'ash' in Item");
    assert_int_equal(game_item_count(world) + game_recipe_count(world) + ITEM("coal"), 0);
    assert_null(weft_scene_open(MANAGER, "level.scene"));
    assert_int_equal(probe.errors, 4);
    probe.errors = 0;
    assert_int_equal(weft_tables_load(MANAGER, "missing.scene"), WEFT_ERROR_FILE);
    assert_one_error(probe, WEFT_ERROR_FILE, "missing.scene");
    assert_int_equal(load_packed(world, pack_prices("Spell", &(PricedRow){"a", 1, NULL}, 1)),
                     WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "Spell");
    assert_int_equal(LOAD_ITEMS(world, {"a", 1, NULL}, {"", 1, NULL}), WEFT_ERROR_FORMAT);
    assert_one_error(probe, WEFT_ERROR_FORMAT, "a key is malformed");
}

static uint64_t digests(void)
{
    uint64_t sum = 0;
    for (WeftTableId table = 1; weft_table_name(MANAGER, table); table++)
        sum += weft_table_digest(MANAGER, table);
    return sum;
}

TEST(a_load_that_runs_out_of_memory_changes_nothing)
{
    static const char *const files[] = {"rules.scene", "mod.scene", "rules.scene"};
    LOAD_ITEMS(world, {"wood", 1, NULL});
    for (size_t i = 0; i < COUNT(files); i++) {
        uint64_t before = digests();
        GameItem_Id coal = ITEM("coal");
        for (size_t n = 1;; n++) {
            probe.fail_at = probe.allocations + n;
            WeftStatus status = weft_tables_load(MANAGER, files[i]);
            probe.fail_at = 0;
            if (status == WEFT_OK)
                break;
            assert_int_equal(status, WEFT_ERROR_MEMORY);
            assert_one_error(probe, WEFT_ERROR_MEMORY, "memory");
            assert_valid(MANAGER, probe);
            assert_int_equal(load_packed(world, pack_prices("Item", NULL, 0)), WEFT_OK); /* for new digests */
            assert_true(digests() == before && ITEM("coal") == coal);
        }
        assert_true(digests() != before);
    }
}

TEST(tables_fit_the_fixed_memory_that_is_stated)
{
    size_t size = GAME_WORLD_BYTES + GAME_ROWS_BYTES(1000, GameItem, 10000);
    WeftWorldDesc desc = {.memory = malloc(size), .memory_size = size};
    GameWorld *fixed = game_world_create(&desc);
    static char keys[1000][8];
    static PricedRow rows[1000];
    for (int i = 0; i < 1000; i++) {
        (void)snprintf(keys[i], sizeof *keys, "k%d", i);
        rows[i] = (PricedRow){keys[i], i, NULL};
    }
    for (size_t count = 111; count < 1000; count += 111)
        assert_int_equal(load_packed(fixed, pack_prices("Item", rows, count)), WEFT_OK);
    assert_int_equal(game_item_row(fixed, game_item_find(fixed, "k998"))->price, 998);
    game_world_destroy(fixed);
    free(desc.memory);
}

static Packed pack_bare_keys(const char *table, uint32_t count)
{
    Packed packed = begin_packing(1);
    size_t start = begin_record(&packed, table, 70);
    pack_number(&packed, 0, 4);
    pack_number(&packed, count, 4);
    for (uint32_t i = 0; i < count; i++)
        pack_number(&packed, 0x80808003U | (i & 0x7F) << 8 | (i >> 7 & 0x7F) << 16 | i >> 14 << 24, 4);
    end_record(&packed, start);
    end_packing(&packed);
    return packed;
}

TEST(a_file_past_a_limit_is_refused)
{
    assert_int_equal(load_packed(world, pack_bare_keys("Item", 1000001)), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Item would have more than 1000000 rows");
    assert_int_equal(load_packed(world, pack_bare_keys("Layer", 540000)), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "more than 1024 MB");
}

TEST(a_digest_follows_the_content_and_not_the_order)
{
    GameWorld *other = game_world_create_bare(NULL);
    WeftManager *theirs = game_world_manager(other);
    LOAD_ITEMS(other, {"plank", 1, NULL}, {"wood", 1, NULL});
    load_rules(other);
    load_rules(world);
    for (WeftTableId table = 1; weft_table_name(MANAGER, table); table++)
        assert_int_equal(weft_table_digest(MANAGER, table), weft_table_digest(theirs, table));
    LOAD_ITEMS(other, {"iron ore", 10, NULL});
    assert_int_not_equal(weft_table_digest(MANAGER, 1), weft_table_digest(theirs, 1));
    assert_int_equal(weft_table_digest(MANAGER, 2), weft_table_digest(theirs, 2));
    game_world_destroy(other);
}

TEST(tables_rows_and_fields_are_found_by_name)
{
    load_rules(world);
    WeftTableId recipes = weft_table_find(MANAGER, "formula");
    assert_string_equal(weft_table_name(MANAGER, recipes), "Recipe");
    assert_string_equal(weft_table_name(MANAGER, 4), "prefab");
    assert_true(!weft_table_name(MANAGER, 5) && !weft_row_count(MANAGER, 5) &&
                !weft_row_find(MANAGER, 0, "ash"));
    const WeftField *makes = weft_field_find(weft_table_type(MANAGER, recipes), "makes");
    const char *row = weft_row_get(MANAGER, recipes, weft_row_find(MANAGER, recipes, "plank"));
    assert_int_equal(makes->kind, WEFT_KIND_REFERENCE);
    assert_string_equal(weft_row_key(MANAGER, makes->type->table, *(const WeftRowId *)(row + makes->offset)),
                        "plank");
}

int test_loading(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_table_starts_empty),
        WORLD_TEST(rows_have_their_values_and_defaults),
        WORLD_TEST(a_prefab_field_leads_to_a_spawn),
        WORLD_TEST(a_mod_adds_rows_and_replaces_whole_ones_with_the_same_ids),
        WORLD_TEST(a_pointer_to_a_row_stays_good_and_current),
        WORLD_TEST(replaced_items_last_until_the_next_update_and_loading_again_leaks_nothing),
        WORLD_TEST(a_row_that_is_renamed_while_the_game_runs_keeps_its_id),
        WORLD_TEST(an_old_mod_patches_a_row_by_its_former_key),
        WORLD_TEST(rows_outlast_a_clear_and_a_load),
        WORLD_TEST(a_load_takes_effect_at_once_for_open_scenes_and_parallel_systems),
        WORLD_TEST(a_file_that_names_a_missing_row_is_refused_and_changes_nothing),
        WORLD_TEST(a_load_that_runs_out_of_memory_changes_nothing),
        WORLD_TEST(tables_fit_the_fixed_memory_that_is_stated),
        WORLD_TEST(a_file_past_a_limit_is_refused),
        WORLD_TEST(a_digest_follows_the_content_and_not_the_order),
        WORLD_TEST(tables_rows_and_fields_are_found_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
