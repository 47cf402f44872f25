#include "game.weft.h"
#include "world_fixture.h"

_Static_assert(_Generic(game_tile_get(NULL, 0), const GameTile * : 1, default : 0) &&
                   _Generic(game_tile_add(NULL, 0), const GameTile * : 1, default : 0) &&
                   _Generic(((GameTile_Row *)0)->tile, const GameTile * : 1, default : 0) &&
                   _Generic(((GameWall_Span *)0)->tile, const GameTile * : 1, default : 0),
               "a key cannot be written through a pointer");

static WeftEntity wall_at(int16_t x, int32_t y)
{
    return game_wall_spawn(world, &(GameWall){{x, y}});
}

static WeftEntity named(const char *text)
{
    GameName name;
    memset(&name, 'x', sizeof name);
    memcpy(name.text, text, strlen(text) < 8 ? strlen(text) + 1 : 8);
    WeftEntity entity = game_entity_create(world);
    game_name_set(world, entity, name);
    return entity;
}

TEST(text_is_a_key_up_to_its_end)
{
    WeftEntity gate = named("gate");
    WeftEntity full = named("12345678");
    WeftEntity blank = named("");
    assert_int_equal(game_by_name_find(world, "gate"), gate);
    assert_int_equal(game_by_name_find(world, "12345678"), full);
    assert_int_equal(game_by_name_find(world, ""), blank);
    assert_int_equal(game_by_name_find(world, "gat") | game_by_name_find(world, "123456789") |
                         game_by_name_find(world, NULL),
                     WEFT_NO_ENTITY);
    assert_int_equal(game_by_name_count(world, "123456789"), 0);
}

TEST(a_key_may_span_components_and_its_handles_follow_a_compaction)
{
    game_wall_spawn_many(world, NULL, 70, NULL);
    WeftEntity leader = named("chief");
    WeftEntity member = game_entity_create(world);
    game_team_set(world, member, (GameTeam){GAME_SIDE_BLUE, true, leader});
    assert_int_equal(game_by_team_count(world, GAME_SIDE_BLUE, true, leader, "a"), 0);
    game_name_set(world, member, (GameName){"a"});
    assert_int_equal(game_by_team_find(world, GAME_SIDE_BLUE, true, leader, "a"), member);
    assert_int_equal(game_by_team_count(world, GAME_SIDE_BLUE, false, leader, "a"), 0);
    game_entity_destroy_all(world, GAME_FAMILY_WALL);
    game_world_compact(world, NULL, NULL);
    assert_int_not_equal(game_by_name_find(world, "chief"), leader);
    assert_int_equal(game_by_team_count(world, GAME_SIDE_BLUE, true, game_by_name_find(world, "chief"), "a"),
                     1);
}

TEST(the_key_is_read_after_the_attach_hook)
{
    WeftEntity wall = wall_at(0, 0);
    game_badge_set(world, wall, (GameBadge){4});
    assert_int_equal(game_by_badge_find(world, 5), wall);
    WeftBuffer save = {0};
    GameWorld *bare = game_world_create_bare(NULL);
    game_badge_set(bare, game_wall_spawn(bare, NULL), (GameBadge){8});
    game_world_save_memory(bare, &save);
    game_world_load_memory(world, save.data, save.size);
    assert_int_equal(game_by_badge_count(world, 9), 1);
    assert_int_equal(game_by_badge_count(world, 8) + game_by_badge_count(world, 5), 0);
    game_buffer_release(bare, &save);
    game_world_destroy(bare);
}

TEST(any_change_is_safe_inside_the_loop)
{
    WeftEntity walls[200];
    game_wall_spawn_many(world, NULL, 200, walls);
    game_ghost_add(world, walls[150]);
    size_t visits = 0;
    GAME_EACH_AT (world, OnTile, it, 0, 0) {
        assert_int_equal(it.entity, walls[visits]);
        game_entity_destroy(world, walls[++visits]);
        game_tile_set(world, it.entity, (GameTile){1, (int32_t)visits++});
        game_ghost_remove(world, walls[150]);
        wall_at(0, 0);
        wall_at(0, 0);
    }
    assert_int_equal(visits, 200);
    assert_int_equal(game_on_tile_count(world, 0, 0), 200);
}

TEST(a_local_key_stays_across_a_restore)
{
    WeftEntity stays = game_entity_create(world);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    game_snapshot_take(world, snapshot);
    game_handle_set(world, stays, (GameHandle){1});
    game_handle_set(world, game_entity_create(world), (GameHandle){2});
    game_snapshot_restore(world, snapshot);
    assert_int_equal(game_by_handle_find(world, 1), stays);
    assert_int_equal(game_by_handle_count(world, 2), 0);
    game_snapshot_destroy(snapshot);
}

TEST(an_index_is_searched_by_name)
{
    WeftManager *manager = game_world_manager(world);
    WeftEntity first = wall_at(-1, 2);
    wall_at(-1, 2);
    WeftIndexId id = weft_index_find(manager, "on_tile");
    assert_string_equal(weft_index_name(manager, id), "OnTile");
    assert_null(weft_index_name(manager, weft_index_find(manager, "Grid") + 1));
    WeftEntity found[2] = {0};
    assert_int_equal(weft_index_at(manager, id, (const void *[]){&(int16_t){-1}, &(int32_t){2}}, found, 1),
                     2);
    assert_true(found[0] == first && !found[1]);
    named("gate");
    assert_int_equal(
        weft_index_at(manager, weft_index_find(manager, "ByName"), (const void *[]){"gate"}, NULL, 0), 1);
    assert_int_equal(weft_index_at(manager, WEFT_NO_INDEX, NULL, NULL, 0), 0);
    assert_true(weft_index_refresh(manager, id));
    assert_int_equal(weft_index_near(manager, id, (double[]){-1, 2}, 1, NULL, 0), 0);
    id = weft_index_find(manager, "Grid");
    assert_true(weft_index_refresh(manager, id));
    assert_int_equal(weft_index_near(manager, id, (double[]){-1, 3}, 1, found, 2), 2);
}

TEST(validation_finds_a_key_that_was_written_through_a_pointer)
{
    GameTile *tile = weft_component_get(game_world_manager(world), wall_at(1, 1), GAME_COMPONENT_TILE);
    tile->x++;
    assert_false(weft_world_validate(game_world_manager(world)));
    assert_one_error(probe, WEFT_ERROR_CORRUPT, "OnTile is stale");
    game_world_clear(world);
    assert_int_equal(game_on_tile_count(world, 1, 1), 0);
}

static void check_against_a_scan(int16_t x, int32_t y)
{
    static WeftEntity expected[1000000];
    size_t count = 0;
    GAME_EACH (world, Tile, it) {
        if (it.tile->x == x && it.tile->y == y && game_solid_has(world, it.entity) &&
            !game_ghost_has(world, it.entity))
            expected[count++] = it.entity;
    }
    assert_int_equal(game_on_tile_count(world, x, y), count);
    assert_int_equal(game_on_tile_find(world, x, y), count ? expected[0] : WEFT_NO_ENTITY);
    size_t visits = 0;
    GAME_EACH_AT (world, OnTile, it, x, y)
        assert_true(visits < count && it.entity == expected[visits++]);
    assert_int_equal(visits, count);
}

TEST(a_million_entities_share_three_keys)
{
    for (int32_t i = 0; i < 1000000; i++)
        wall_at(0, i % 3);
    size_t allocations = probe.allocations;
    uint64_t seed = 5;
    GAME_EACH (world, Tile, it) {
        uint32_t choice = random_below(&seed, 8);
        if (choice < 3)
            game_tile_set(world, it.entity, (GameTile){0, (int32_t)choice});
        else if (choice == 3)
            game_tile_remove(world, it.entity);
        else if (choice == 4)
            game_entity_destroy(world, it.entity);
    }
    assert_int_equal(probe.allocations, allocations);
    for (int32_t y = 0; y < 3; y++)
        check_against_a_scan(0, y);
}

static void write_somehow(uint64_t *seed, GameCommands *commands, WeftEntity entity, WeftEntity other)
{
    GameTile tile = {(int16_t)random_below(seed, 3),
                     (int32_t)random_below(seed, random_below(seed, 2) ? 2 : 500)};
    bool (*const toggles[])(GameWorld *, WeftEntity) = {
        game_solid_add,   game_solid_remove,    game_ghost_add,     game_ghost_remove,
        game_tile_remove, game_child_of_unlink, game_entity_destroy};
    uint32_t choice = random_below(seed, 16);
    if (choice < COUNT(toggles))
        toggles[choice](world, entity);
    else if (choice == 7)
        game_tile_add(world, entity);
    else if (choice == 8)
        game_tile_defer_set(commands, entity, tile);
    else if (choice == 9)
        weft_component_set(game_world_manager(world), entity, GAME_COMPONENT_TILE, &tile);
    else if (choice == 10)
        game_badge_set(world, entity, (GameBadge){(uint64_t)tile.y});
    else if (choice == 11 && other < entity)
        game_child_of_link(world, entity, other);
    else if (choice == 12 && game_entity_count(world) < 600)
        game_wall_spawn_many(world, &(GameWall){tile}, 3, NULL);
    else if (choice == 13)
        game_handle_set(world, entity, (GameHandle){(uint32_t)tile.y});
    else
        game_tile_set(world, entity, tile);
}

static void change_it_all(uint32_t choice, WeftSnapshot *snapshot, WeftBuffer *save)
{
    if (choice == 0)
        game_snapshot_take(world, snapshot);
    else if (choice == 1)
        game_snapshot_restore(world, snapshot);
    else if (choice == 2)
        game_world_save_memory(world, save);
    else if (choice == 3)
        game_world_load_memory(world, save->data, save->size);
    else if (choice == 4)
        game_world_compact(world, NULL, NULL);
    else if (choice == 5)
        game_solid_add_all(world, GAME_FAMILY_TILE);
    else if (choice == 6)
        game_ghost_remove_all(world, GAME_FAMILY_BADGE);
    else if (choice == 7)
        game_entity_destroy_all(world, GAME_FAMILY_GHOST);
    else if (choice == 8)
        game_tile_add_all(world, GAME_FAMILY_WALL);
}

/* In half of the steps, one of the first allocations fails. */
TEST(after_every_way_of_writing_a_key_the_index_equals_a_scan)
{
    uint64_t seed = 1;
    GameCommands *commands = game_commands_create(world);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    game_snapshot_take(world, snapshot);
    game_world_save_memory(world, &save);
    for (int step = 0; step < 800; step++) {
        probe.fail_at = step % 2 ? 0 : probe.allocations + 1 + random_below(&seed, 6);
        WeftEntity other = wall_at(0, 0);
        GAME_EACH (world, Wall, it) {
            if (random_below(&seed, 6) == 0)
                write_somehow(&seed, commands, it.entity, other);
            other = random_below(&seed, 4) ? other : it.entity;
        }
        game_commands_submit(commands);
        game_update(world, 0);
        change_it_all(random_below(&seed, 24), snapshot, &save);
        assert_true(!probe.errors || probe.status == WEFT_ERROR_MEMORY);
        probe.errors = 0;
        assert_valid(game_world_manager(world), probe);
        check_against_a_scan((int16_t)(step % 3), step % 2);
    }
    assert_true(probe.refusals > 10);
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
}

int test_keys(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(text_is_a_key_up_to_its_end),
        WORLD_TEST(a_key_may_span_components_and_its_handles_follow_a_compaction),
        WORLD_TEST(the_key_is_read_after_the_attach_hook),
        WORLD_TEST(any_change_is_safe_inside_the_loop),
        WORLD_TEST(a_local_key_stays_across_a_restore),
        WORLD_TEST(an_index_is_searched_by_name),
        WORLD_TEST(validation_finds_a_key_that_was_written_through_a_pointer),
        WORLD_TEST(a_million_entities_share_three_keys),
        WORLD_TEST(after_every_way_of_writing_a_key_the_index_equals_a_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
