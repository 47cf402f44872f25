/* Spawning, UUIDs, spans and indexes by name; and the typed form of adding an entity of a type. */
#include "fixture.h"

static const WeftUuid uuid = {{1, 2, 3}};

TEST(spawn_values_can_be_filled_from_their_description)
{
    const WeftType *type = weft_spawn_type(manager, weft_component_find(manager, "Orc"));
    assert_int_equal(type->size, sizeof(GameOrc));
    assert_int_equal(type->field_count, 3);
    assert_string_equal(type->fields[1].name, "health");
    assert_string_equal(type->fields[2].name, "args");
    GameOrc values = *(const GameOrc *)type->defaults;
    *(int32_t *)((char *)&values + type->fields[1].offset + type->fields[1].type->fields[0].offset) += 5;
    WeftEntity orcs[70];
    assert_int_equal(weft_entity_spawn_many(manager, GAME_COMPONENT_ORC, &values, 70, orcs), 70);
    assert_int_equal(game_health_get(world, orcs[69])->points, 35);
    assert_int_equal(weft_entity_type(manager, orcs[69]), GAME_COMPONENT_ORC);
    assert_int_equal(weft_entity_type(manager, weft_entity_create(manager)), WEFT_NO_COMPONENT);
    assert_null(weft_spawn_type(manager, GAME_COMPONENT_HEALTH));
    assert_int_equal(weft_entity_spawn_many(manager, GAME_COMPONENT_HEALTH, NULL, 1, NULL), 0);
    assert_int_equal(weft_entity_count(manager), 71);
}

TEST(uuids_are_those_of_the_typed_calls)
{
    WeftEntity orc = game_orc_spawn(world, NULL);
    assert_true(weft_uuid_equal(weft_entity_uuid(manager, orc), game_entity_uuid(world, orc)));
    assert_int_equal(weft_entity_find(manager, game_entity_uuid(world, orc)), orc);
    assert_int_equal(weft_entity_add(manager, game_entity_uuid(world, orc)), orc);
    assert_false(weft_entity_add_as(manager, uuid, GAME_COMPONENT_HEALTH, NULL));
    assert_false(weft_entity_add_as(manager, uuid, weft_component_find(manager, "Typo"), NULL));
    WeftEntity rock = weft_entity_add_as(manager, uuid, GAME_COMPONENT_ROCK, NULL);
    assert_true(game_rock_has(world, rock));
    assert_int_equal(game_entity_find(world, uuid), rock);
}

TEST(an_entity_added_as_a_type_is_spawned_with_its_uuid_in_place)
{
    GameOrc values = game_orc_default();
    values.position.x = 4;
    WeftEntity orc = game_entity_add_as(world, uuid, GAME_TYPE_ORC, &values);
    assert_true(weft_uuid_equal(uuid_on_create, uuid));
    assert_int_equal(game_entity_type(world, orc), GAME_TYPE_ORC);
    assert_int_equal(game_health_get(world, orc)->points, 30);
    assert_int_equal(game_path_get(world, orc)->count, 0);
    assert_int_equal(game_entity_add_as(world, uuid, GAME_TYPE_ORC, NULL), orc);
    assert_exactly(game_position_get(world, orc)->x, 4);

    WeftBuffer save = {0};
    game_world_save_memory(world, &save);
    game_world_clear(world);
    game_world_load_memory(world, save.data, save.size);
    assert_int_equal(game_entity_find(world, uuid), orc);
    game_buffer_release(world, &save);
}

TEST(it_is_indexed_and_lies_where_a_spawn_would)
{
    GameWorld *twin = game_world_create(NULL);
    GameRock values = {.address = {"high", {.room = 7}}};
    game_entity_create(twin);
    game_entity_create(world);
    WeftEntity rock = game_entity_add_as(world, uuid, GAME_TYPE_ROCK, &values);
    assert_int_equal(rock, game_rock_spawn(twin, &values));
    assert_int_equal(game_by_room_find(world, 7, "high"), rock);
    game_world_destroy(twin);
}

TEST(a_refusal_or_a_mistake_leaves_the_uuid_free)
{
    assert_false(game_entity_add_as(world, uuid, GAME_TYPE_ORC, &(GameOrc){.args.refuse = true}));
    assert_false(game_entity_add_as(world, uuid, (GameEntity_Type)GAME_COMPONENT_HEALTH, NULL));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "does not exist");
    assert_false(game_entity_add_as(world, (WeftUuid){{0}}, GAME_TYPE_ORC, NULL));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "nil UUID");
    assert_int_equal(game_entity_count(world), 0);
    assert_true(game_entity_add_as(world, uuid, GAME_TYPE_ROCK, NULL));
    assert_false(game_entity_add_as(world, uuid, GAME_TYPE_ORC, NULL));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "type Orc under a UUID that one of type Rock has");
}

TEST(adding_without_memory_changes_nothing)
{
    WeftEntity rock = WEFT_NO_ENTITY;
    for (size_t allowed = 1; !rock; allowed++) {
        assert_int_equal(destroy_world(NULL) + create_world(NULL), 0);
        uint64_t hash = game_world_hash(world);
        probe.fail_at = probe.allocations + allowed;
        rock = game_entity_add_as(world, uuid, GAME_TYPE_ROCK, NULL);
        probe.fail_at = 0;
        assert_int_equal(game_entity_find(world, uuid), rock);
        if (!rock) {
            assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
            assert_int_equal(game_world_hash(world), hash);
        }
    }
}

static void heal_span(WeftManager *own, const WeftEntity *entities, size_t count, UNUSED void *user)
{
    GameHealth *healths = weft_component_get(own, entities[0], GAME_COMPONENT_HEALTH);
    for (size_t i = 0; i < count; i++)
        healths[i].points++;
    probe_note(&probe, "%d", (int)count);
}

TEST(a_span_is_an_array_of_values)
{
    WeftEntity orcs[70];
    game_orc_spawn_many(world, NULL, 70, orcs);
    game_health_remove(world, orcs[10]);
    weft_family_each_span(manager, GAME_FAMILY_HEALTH, heal_span, NULL);
    weft_family_each_span(manager, 999, heal_span, NULL);
    assert_trace(probe, "10 53 6");
    GAME_EACH (world, Health, it) {
        assert_int_equal(it.health->points, 31);
    }
}

/* The second span takes one member out of the block after it, and a later one adds a block of new ones. */
static void heal_and_meddle(WeftManager *own, const WeftEntity *entities, size_t count, void *user)
{
    const WeftEntity *orcs = user;
    heal_span(own, entities, count, NULL);
    if (entities[0] == orcs[64])
        game_health_remove(world, orcs[130]);
    if (entities[0] == orcs[192])
        game_orc_spawn_many(world, NULL, 64, NULL);
}

TEST(spans_of_full_blocks_notice_changes_between_them)
{
    WeftEntity orcs[6 * 64];
    game_orc_spawn_many(world, NULL, COUNT(orcs), orcs);
    weft_family_each_span(manager, GAME_FAMILY_HEALTH, heal_and_meddle, orcs);
    assert_trace(probe, "64 64 2 61 64 64 64");
    weft_family_each_span(manager, GAME_FAMILY_HEALTH, heal_span, NULL);
    assert_trace(probe, "64 64 2 61 64 64 64 64");
    for (size_t i = 0; i < COUNT(orcs); i++)
        assert_true(i == 130 || game_health_get(world, orcs[i])->points == 32);
}

TEST(an_index_describes_its_parts)
{
    WeftIndexId by_room = weft_index_find(manager, "ByRoom");
    WeftIndexId by_place = weft_index_find(manager, "Near");
    assert_int_equal(weft_index_kind(manager, by_room), WEFT_INDEX_BY_KEY);
    assert_int_equal(weft_index_kind(manager, by_place), WEFT_INDEX_BY_PLACE);
    assert_string_equal(weft_index_part(manager, by_room, 0)->name, "room");
    assert_int_equal(weft_index_part(manager, by_room, 1)->kind, WEFT_KIND_STRING);
    assert_int_equal(weft_index_part(manager, by_place, 1)->kind, WEFT_KIND_F64);
    for (WeftIndexId id = 0; id < 4; id++)
        assert_null(weft_index_part(manager, id, id == by_room || id == by_place ? 2 : 0));
    assert_int_equal(weft_index_kind(manager, 0) | weft_index_kind(manager, 3), WEFT_INDEX_UNKNOWN);
}

TEST(boxes_and_the_nearest_are_found)
{
    WeftEntity orcs[3];
    for (int i = 0; i < 3; i++)
        orcs[i] = game_orc_spawn(world, &(GameOrc){.position = {5 * (float)i, 1}});
    WeftIndexId id = weft_index_find(manager, "Near");
    assert_true(weft_index_refresh(manager, id));
    const double low[] = {5, 0};
    const double high[] = {10, 1};
    WeftEntity found[2] = {0};
    assert_int_equal(weft_index_in_box(manager, id, low, high, found, 1), 2);
    assert_true((found[0] == orcs[1] || found[0] == orcs[2]) && !found[1]);
    assert_int_equal(weft_index_nearest(manager, id, high, 9, WEFT_NO_ENTITY), orcs[2]);
    assert_int_equal(weft_index_nearest(manager, id, high, 9, orcs[2]), orcs[1]);
    assert_int_equal(weft_index_nearest(manager, id, high, 4, orcs[2]), WEFT_NO_ENTITY);
    double distances[2];
    assert_int_equal(weft_index_distances(manager, id, low, 2, found, distances, 2), 1);
    assert_true(found[0] == orcs[1] && distances[0] == 1);
    WeftIndexId by_key = weft_index_find(manager, "ByRoom");
    assert_int_equal(weft_index_in_box(manager, by_key, low, high, found, 2), 0);
    assert_int_equal(weft_index_nearest(manager, by_key, high, 9, WEFT_NO_ENTITY), WEFT_NO_ENTITY);
}

int test_entities(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(spawn_values_can_be_filled_from_their_description),
        WORLD_TEST(uuids_are_those_of_the_typed_calls),
        WORLD_TEST(an_entity_added_as_a_type_is_spawned_with_its_uuid_in_place),
        WORLD_TEST(it_is_indexed_and_lies_where_a_spawn_would),
        WORLD_TEST(a_refusal_or_a_mistake_leaves_the_uuid_free),
        WORLD_TEST(adding_without_memory_changes_nothing),
        WORLD_TEST(a_span_is_an_array_of_values),
        WORLD_TEST(spans_of_full_blocks_notice_changes_between_them),
        WORLD_TEST(an_index_describes_its_parts),
        WORLD_TEST(boxes_and_the_nearest_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
