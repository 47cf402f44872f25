#include "game.weft.h"
#include "world_fixture.h"

static void assert_version_4(WeftUuid uuid)
{
    assert_int_equal(uuid.bytes[6] >> 4, 4);
    assert_int_equal(uuid.bytes[8] >> 6, 2);
}

TEST(new_uuids_are_of_version_4_and_differ)
{
    WeftUuid previous = weft_uuid_new();
    for (int i = 0; i < 50; i++) {
        WeftUuid uuid = weft_uuid_new();
        assert_version_4(uuid);
        assert_false(weft_uuid_equal(uuid, previous));
        previous = uuid;
    }
}

TEST(a_uuid_is_parsed_in_either_case_and_printed_in_lower)
{
    WeftUuid uuid;
    char text[WEFT_UUID_TEXT_SIZE];
    assert_true(weft_uuid_parse("123E4567-e89B-42D3-A456-426614174000", &uuid));
    assert_int_equal(uuid.bytes[0], 0x12);
    assert_int_equal(uuid.bytes[14], 0x40);
    assert_string_equal(weft_uuid_format(uuid, text), "123e4567-e89b-42d3-a456-426614174000");
}

TEST(other_text_is_no_uuid_and_changes_nothing)
{
    static const char *const texts[] = {
        "",
        "123e4567-e89b-42d3-a456-42661417400",
        "123e4567-e89b-42d3-a456-4266141740000",
        "123e4567-e89b-42d3-a456-42661417400g",
        "123e45670e89b-42d3-a456-426614174000",
        "-23e4567-e89b-42d3-a456-426614174000",
    };
    WeftUuid uuid = {{1}};
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_false(weft_uuid_parse(texts[i], &uuid));
    assert_true(weft_uuid_equal(uuid, (WeftUuid){{1}}));
}

TEST(an_entity_added_under_a_uuid_is_found_by_it)
{
    WeftUuid uuid = weft_uuid_new();
    assert_int_equal(game_entity_find(world, uuid), WEFT_NO_ENTITY);
    WeftEntity entity = game_entity_add(world, uuid);
    assert_true(game_entity_alive(world, entity));
    assert_int_equal(game_entity_find(world, uuid), entity);
    assert_int_equal(game_entity_add(world, uuid), entity);
    assert_true(weft_uuid_equal(game_entity_uuid(world, entity), uuid));
    assert_int_equal(game_entity_count(world), 1);
}

TEST(every_entity_has_a_uuid_and_asking_changes_nothing)
{
    WeftEntity bullets[100];
    game_bullet_spawn_many(world, NULL, COUNT(bullets), bullets);
    size_t allocations = probe.allocations;
    for (size_t i = 0; i < COUNT(bullets); i++) {
        WeftUuid uuid = game_entity_uuid(world, bullets[i]);
        assert_version_4(uuid);
        assert_int_equal(game_entity_find(world, uuid), bullets[i]);
        assert_int_equal(game_entity_add(world, uuid), bullets[i]);
    }
    assert_int_equal(probe.allocations, allocations);
}

TEST(an_entity_added_again_is_bare_and_has_a_new_handle)
{
    const WeftEntity olds[] = {game_entity_create(world), game_entity_add(world, weft_uuid_new())};
    for (size_t i = 0; i < COUNT(olds); i++) {
        WeftUuid uuid = game_entity_uuid(world, olds[i]);
        game_position_add(world, olds[i]);
        game_entity_destroy(world, olds[i]);
        assert_int_equal(game_entity_find(world, uuid), WEFT_NO_ENTITY);
        WeftEntity again = game_entity_add(world, uuid);
        assert_int_not_equal(again, olds[i]);
        assert_int_equal(game_entity_find(world, uuid), again);
        assert_false(game_position_has(world, again));
    }
}

TEST(uuids_stay_findable_through_long_churn)
{
    static WeftEntity entities[700];
    uint64_t seed = 1;
    for (int step = 0; step < 20000; step++) {
        uint32_t i = random_below(&seed, COUNT(entities));
        WeftUuid uuid = {{1, (uint8_t)i, (uint8_t)(i >> 8)}};
        assert_int_equal(game_entity_find(world, uuid), entities[i]);
        entities[i] = game_entity_destroy(world, entities[i]) ? WEFT_NO_ENTITY : game_entity_add(world, uuid);
    }
}

static WeftUuid first_uuid(uint64_t seed)
{
    GameWorld *seeded = game_world_create(&(WeftWorldDesc){.uuid_seed = seed});
    WeftUuid uuid = game_entity_uuid(seeded, game_entity_create(seeded));
    game_world_destroy(seeded);
    return uuid;
}

TEST(a_seed_fixes_the_uuids_and_none_makes_them_random)
{
    assert_true(weft_uuid_equal(first_uuid(5), first_uuid(5)));
    assert_false(weft_uuid_equal(first_uuid(5), first_uuid(6)));
    assert_false(weft_uuid_equal(first_uuid(0), first_uuid(0)));
}

TEST(a_uuid_from_a_world_with_the_same_seed_is_never_given_to_a_second_entity)
{
    GameWorld *ahead = game_world_create(&(WeftWorldDesc){.uuid_seed = 5});
    GameWorld *behind = game_world_create(&(WeftWorldDesc){.uuid_seed = 5});
    game_entity_create(ahead);
    WeftUuid uuid = game_entity_uuid(ahead, game_entity_create(ahead));
    game_entity_add(behind, uuid);
    for (int i = 0; i < 5; i++)
        assert_false(weft_uuid_equal(game_entity_uuid(behind, game_entity_create(behind)), uuid));
    game_world_destroy(ahead);
    game_world_destroy(behind);
}

TEST(the_nil_uuid_names_no_entity)
{
    game_entity_create(world);
    assert_int_equal(game_entity_find(world, (WeftUuid){{0}}), WEFT_NO_ENTITY);
    assert_int_equal(game_entity_add(world, (WeftUuid){{0}}), WEFT_NO_ENTITY);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "nil");
}

int test_uuids(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(new_uuids_are_of_version_4_and_differ),
        WORLD_TEST(a_uuid_is_parsed_in_either_case_and_printed_in_lower),
        WORLD_TEST(other_text_is_no_uuid_and_changes_nothing),
        WORLD_TEST(an_entity_added_under_a_uuid_is_found_by_it),
        WORLD_TEST(every_entity_has_a_uuid_and_asking_changes_nothing),
        WORLD_TEST(an_entity_added_again_is_bare_and_has_a_new_handle),
        WORLD_TEST(uuids_stay_findable_through_long_churn),
        WORLD_TEST(a_seed_fixes_the_uuids_and_none_makes_them_random),
        WORLD_TEST(a_uuid_from_a_world_with_the_same_seed_is_never_given_to_a_second_entity),
        WORLD_TEST(the_nil_uuid_names_no_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
