#include "game.weft.h"
#include "world_fixture.h"

TEST(set_adds_or_replaces)
{
    WeftEntity entity = game_entity_create(world);
    assert_null(game_health_get(world, entity));
    GameHealth *health = game_health_set(world, entity, (GameHealth){1, 2});
    assert_ptr_equal(game_health_get(world, entity), health);
    assert_int_equal(health->armor, 2);
    assert_ptr_equal(game_health_set(world, entity, (GameHealth){.armor = 4}), health);
    assert_int_equal(health->hp, 0);
    assert_int_equal(health->armor, 4);
    assert_int_equal(game_health_count(world), 1);
}

TEST(add_gives_defaults_or_keeps_the_value)
{
    WeftEntity entity = game_entity_create(world);
    assert_int_equal(game_health_add(world, entity)->hp, 100);
    game_health_get(world, entity)->hp = 5;
    assert_int_equal(game_health_add(world, entity)->hp, 5);
    game_health_remove(world, entity);
    assert_int_equal(game_health_add(world, entity)->hp, 100);
}

TEST(remove_tells_whether_there_was_anything_to_remove)
{
    WeftEntity entity = game_bullet_spawn(world, NULL);
    assert_true(game_health_remove(world, entity));
    assert_false(game_health_remove(world, entity));
    assert_null(game_health_get(world, entity));
    assert_true(game_position_has(world, entity));
}

TEST(get_or_falls_back_without_adding)
{
    WeftEntity entity = game_entity_create(world);
    assert_int_equal(game_health_get_or(world, entity, (GameHealth){7, 0}).hp, 7);
    assert_false(game_health_has(world, entity));
    game_health_add(world, entity);
    assert_int_equal(game_health_get_or(world, entity, (GameHealth){7, 0}).hp, 100);
}

TEST(a_map_stays_live_as_the_world_grows)
{
    GameHealth_Map *map = game_health_map(world);
    game_bullet_spawn_many(world, NULL, 5000, NULL);
    WeftEntity entity = game_bullet_spawn(world, NULL);
    game_health_at(map, entity)->hp = 3;
    assert_int_equal(game_health_peek(map, entity)->hp, 3);
    game_health_remove(world, entity);
    assert_null(game_health_peek(map, entity));
}

TEST(an_entity_joins_any_number_of_tags_and_groups)
{
    WeftEntity entity = game_entity_create(world);
    assert_true(game_frozen_add(world, entity) && game_frozen_add(world, entity));
    assert_true(game_enemies_add(world, entity) && game_flying_add(world, entity));
    assert_int_equal(game_frozen_count(world), 1);
    assert_true(game_enemies_remove(world, entity));
    assert_false(game_enemies_remove(world, entity));
    assert_true(game_flying_has(world, entity) && game_frozen_has(world, entity));
}

TEST(a_component_never_moves)
{
    WeftEntity player = game_entity_create(world);
    GamePosition *position = game_position_set(world, player, (GamePosition){3, 4});
    GameBullet bullet = game_bullet_default();
    for (int i = 0; i < 100000; i++) {
        bullet.position = *position;
        game_bullet_spawn(world, &bullet);
    }
    game_velocity_add(world, player);
    assert_ptr_equal(game_position_get(world, player), position);
    size_t right = 0;
    GAME_EACH (world, Position, it) {
        right += it.position->x == 3 && it.position->y == 4;
    }
    assert_int_equal(right, 100001);
}

TEST(a_component_with_a_capacity_refuses_one_holder_more)
{
    WeftEntity entities[3];
    game_marker_spawn_many(world, NULL, 3, entities);
    game_boss_add(world, entities[0]);
    game_boss_add(world, entities[1]);
    assert_null(game_boss_add(world, entities[2]));
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Boss");
    assert_int_equal(game_boss_set(world, entities[1], (GameBoss){2})->stage, 2);
    game_entity_destroy(world, entities[0]);
    assert_non_null(game_boss_add(world, entities[2]));
}

TEST(defaults_of_every_kind_reach_c_unchanged)
{
    const GameSample *sample = game_sample_add(world, game_entity_create(world));
    assert_true(sample->on);
    assert_exactly(sample->no, INT8_MIN);
    assert_exactly(sample->y, 10);
    assert_exactly(sample->whole, INT32_MIN);
    assert_exactly(sample->least, INT64_MIN);
    assert_exactly(sample->byte, 255);
    assert_exactly(sample->word, UINT16_MAX);
    assert_exactly(sample->plain, 0);
    assert_exactly(sample->most, UINT64_MAX);
    assert_exactly(sample->single, 1000);
    assert_exactly(sample->tenth, 0.1);
    assert_exactly(sample->letter, 'w');
    assert_exactly(sample->owner, WEFT_NO_ENTITY);
    assert_string_equal(sample->name, "a \"b\"\\");
    assert_exactly(sample->corners[3], 4);
    assert_exactly(sample->faction, GAME_FACTION_NEUTRAL);
    assert_int_equal(GameFaction_Count, GAME_FACTION_HOSTILE + 1);
    assert_exactly(sample->class_, 7);
}

TEST(a_nested_type_brings_its_own_defaults)
{
    GameSample sample = game_sample_default();
    assert_int_equal(sample.tint.r, 255);
    assert_int_equal(sample.palette[1].r, 255);
    assert_int_equal(sample.palette[1].g, 0);
}

TEST(members_keep_the_order_and_size_of_the_schema)
{
    assert_true(offsetof(GameSample, on) < offsetof(GameSample, least));
    assert_true(offsetof(GameSample, least) < offsetof(GameSample, byte));
    assert_int_equal(sizeof game_sample_default().name, 8);
    assert_int_equal(sizeof(GameOdd), 3);
}

TEST(foreign_types_are_stored_as_they_are)
{
    WeftEntity entity = game_entity_create(world);
    Vector2 anchor = {1, 2};
    struct Texture *texture = (struct Texture *)&probe;
    assert_null(game_sprite_add(world, entity)->picture);
    game_sprite_set(world, entity, (GameSprite){anchor, texture});
    const Vector2 *stored = &game_sprite_get(world, entity)->anchor;
    assert_exactly(stored->y, 2);
    assert_ptr_equal(game_sprite_get(world, entity)->picture, texture);
}

TEST(aligned_components_are_so_by_set_add_and_spawn)
{
    for (int i = 0; i < 300; i++) {
        WeftEntity entity = i % 2 ? game_entity_create(world) : game_cargo_spawn(world, NULL);
        const GameAlign16 *by_16 = game_align16_set(world, entity, (GameAlign16){1});
        const GameAlign32 *by_32 = game_align32_add(world, entity);
        const GameAlign64 *by_64 = game_align64_add(world, entity);
        const GameAlign1024 *by_1024 = game_align1024_add(world, entity);
        assert_aligned(by_16, 16);
        assert_aligned(by_32, 32);
        assert_aligned(by_64, 64);
        assert_aligned(by_1024, 1024);
    }
}

TEST(each_full_run_of_values_starts_on_32_bytes)
{
    for (int i = 0; i < 640; i++)
        game_odd_add(world, game_entity_create(world));
    int runs = 0;
    GAME_EACH_SPAN (world, Odd, span) {
        assert_int_equal(span.count, 64);
        assert_aligned(span.odd, 32);
        runs++;
    }
    assert_int_equal(runs, 10);
}

int test_components(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(set_adds_or_replaces),
        WORLD_TEST(add_gives_defaults_or_keeps_the_value),
        WORLD_TEST(remove_tells_whether_there_was_anything_to_remove),
        WORLD_TEST(get_or_falls_back_without_adding),
        WORLD_TEST(a_map_stays_live_as_the_world_grows),
        WORLD_TEST(an_entity_joins_any_number_of_tags_and_groups),
        WORLD_TEST(a_component_never_moves),
        WORLD_TEST(a_component_with_a_capacity_refuses_one_holder_more),
        WORLD_TEST(defaults_of_every_kind_reach_c_unchanged),
        WORLD_TEST(a_nested_type_brings_its_own_defaults),
        WORLD_TEST(members_keep_the_order_and_size_of_the_schema),
        WORLD_TEST(foreign_types_are_stored_as_they_are),
        WORLD_TEST(aligned_components_are_so_by_set_add_and_spawn),
        WORLD_TEST(each_full_run_of_values_starts_on_32_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
