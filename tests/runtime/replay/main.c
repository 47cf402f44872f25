/* What must come out the same, and what must not, when time is rewound or a save is loaded. */
#include "game.weft.h"
#include "world_fixture.h"

bool game_bullet_on_create(GameWorld *shooter, UNUSED WeftEntity entity, UNUSED const GameBullet *values)
{
    return game_bullet_count(shooter) <= 2;
}

void game_barracks_on_restore(GameWorld *loaded, UNUSED WeftEntity entity)
{
    assert_true(game_world_loading(loaded));
    if (game_census_get(loaded)->recruiting)
        game_unit_add(loaded, game_entity_create(loaded));
}

static GameWorld *another_world(uint64_t seed)
{
    WeftWorldDesc desc = probe_desc(&probe);
    desc.uuid_seed = seed;
    return game_world_create(&desc);
}

static void copy_by_save(GameWorld *from, GameWorld *to)
{
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(from, &save), WEFT_OK);
    assert_int_equal(game_world_load_memory(to, save.data, save.size), WEFT_OK);
    assert_valid(game_world_manager(to), probe);
    game_buffer_release(from, &save);
}

static void shoot(GameWorld *shooter, GameCommands *input)
{
    game_gun_defer_set(input, game_gun_first(shooter), (GameGun){game_bullet_defer_spawn(input, NULL)});
    game_commands_submit(input);
    assert_true(game_update(shooter, 0));
}

TEST(a_deferred_handle_that_names_nothing_is_stored_as_none)
{
    GameWorld *peer = another_world(0);
    GameCommands *input = game_commands_create(world);
    GameCommands *peers_input = game_commands_create(peer);
    GameGun *gun = game_gun_add(world, game_entity_create(world));
    game_gun_add(peer, game_entity_create(peer));
    WeftSnapshot *snapshot = game_snapshot_create(peer);
    game_snapshot_take(peer, snapshot);
    shoot(peer, peers_input);
    game_snapshot_restore(peer, snapshot);
    for (int frame = 0; frame < 3; frame++) {
        shoot(world, input);
        shoot(peer, peers_input);
        assert_int_equal(game_world_hash(world), game_world_hash(peer));
        assert_int_equal(gun->last_shot == WEFT_NO_ENTITY, frame == 2);
    }

    /* Also in a buffer that has created nothing. */
    GameCommands *idle = game_commands_create(world);
    game_gun_defer_set(idle, game_gun_first(world), (GameGun){game_entity_defer_create(input)});
    game_commands_submit(idle);
    game_update(world, 0);
    assert_int_equal(gun->last_shot, WEFT_NO_ENTITY);
    game_snapshot_destroy(snapshot);
    game_world_destroy(peer);
}

TEST(a_buffer_forgets_the_entities_that_a_restore_takes_back)
{
    GameCommands *input = game_commands_create(world);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftEntity deferred[2];
    for (int i = 0; i < 2; i++) {
        game_snapshot_take(world, snapshot);
        deferred[i] = game_entity_defer_create(input);
        game_commands_submit(input);
        game_update(world, 0);
    }
    game_snapshot_restore(world, snapshot);
    game_entity_create(world);
    assert_true(game_entity_alive(world, game_commands_resolve(input, deferred[0])));
    assert_int_equal(game_commands_resolve(input, deferred[1]), WEFT_NO_ENTITY);
    game_snapshot_destroy(snapshot);
}

TEST(the_diff_tells_values_apart_that_would_print_alike)
{
    GameWorld *peer = another_world(0);
    GameWorld *both[] = {world, peer};
    WeftDifference difference;
    for (unsigned i = 0; i < 2; i++)
        game_gun_set(both[i], game_entity_create(both[i]), (GameGun){0x5000003 + i});
    assert_true(game_world_diff(world, peer, &difference));
    assert_string_equal(difference.text, "#1 Gun.last_shot: #5 (0x5000003) against #5 (0x5000004)");

    for (unsigned i = 0; i < 2; i++) {
        WeftEntity entity = game_gun_first(both[i]);
        game_gun_remove(both[i], entity);
        char *text = memset(game_sign_add(both[i], entity)->text, '.', 599);
        text[400] = (char)('A' + i);
    }
    assert_true(game_world_diff(world, peer, &difference));
    const char *second = strstr(difference.text, " against ");
    assert_true(second && strchr(difference.text, 'A') < second && strchr(second, 'B'));
    game_world_destroy(peer);
}

static WeftUuid uuid_of_a_new_entity(GameWorld *maker)
{
    WeftEntity entity = game_entity_create(maker);
    assert_int_equal(game_entity_find(maker, game_entity_uuid(maker, entity)), entity);
    return game_entity_uuid(maker, entity);
}

TEST(unseeded_worlds_that_load_one_save_keep_its_uuids_and_share_no_new_one)
{
    GameWorld *a = another_world(0);
    GameWorld *b = another_world(0);
    WeftUuid saved = uuid_of_a_new_entity(world);
    copy_by_save(world, a);
    copy_by_save(world, b);
    WeftUuid made[] = {uuid_of_a_new_entity(a), uuid_of_a_new_entity(b), {{0}}, {{0}}};
    copy_by_save(world, b);
    made[2] = uuid_of_a_new_entity(b);
    made[3] = uuid_of_a_new_entity(world);
    for (size_t i = 0; i < COUNT(made); i++)
        assert_int_equal(game_entity_find(a, made[i]) != WEFT_NO_ENTITY, i == 0);
    assert_int_equal(game_entity_find(b, made[1]), WEFT_NO_ENTITY);

    copy_by_save(a, b);
    assert_int_equal(game_entity_find(b, saved), game_entity_find(world, saved));
    assert_int_equal(game_entity_find(b, made[0]), game_entity_find(a, made[0]));
    game_world_destroy(a);
    game_world_destroy(b);
}

TEST(seeded_worlds_and_restores_repeat_their_uuids)
{
    GameWorld *a = another_world(5);
    GameWorld *b = another_world(5);
    copy_by_save(world, world);
    uuid_of_a_new_entity(world);
    copy_by_save(world, a);
    copy_by_save(world, b);
    assert_true(weft_uuid_equal(uuid_of_a_new_entity(a), uuid_of_a_new_entity(b)));

    WeftSnapshot *snapshot = game_snapshot_create(world);
    game_snapshot_take(world, snapshot);
    WeftUuid first = uuid_of_a_new_entity(world);
    copy_by_save(a, world);
    game_snapshot_restore(world, snapshot);
    assert_true(weft_uuid_equal(first, uuid_of_a_new_entity(world)));
    game_snapshot_destroy(snapshot);
    game_world_destroy(a);
    game_world_destroy(b);
}

TEST(a_save_does_not_grow_with_the_number_of_loads)
{
    WeftBuffer save = {0};
    WeftUuid kept[10];
    size_t size = 0;
    for (size_t round = 0; round < 100; round++) {
        if (round >= COUNT(kept))
            assert_true(game_entity_destroy(world, game_entity_find(world, kept[round % COUNT(kept)])));
        kept[round % COUNT(kept)] = uuid_of_a_new_entity(world);
        game_world_save_memory(world, &save);
        assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
        size = round == 20 ? save.size : size;
    }
    assert_int_equal(save.size, size);
    game_buffer_release(world, &save);
}

static void count_in(GameWorld *counted, UNUSED WeftEntity entity, UNUSED void *user)
{
    game_census_get(counted)->units += !game_world_loading(counted);
}

static void count_out(GameWorld *counted, UNUSED WeftEntity entity, UNUSED void *user)
{
    game_census_get(counted)->units--;
}

TEST(a_count_in_a_singleton_survives_a_load_and_what_its_callbacks_create)
{
    game_unit_listen(world, &(GameListener){count_in, count_out, NULL, 0});
    game_barracks_spawn(world, NULL);
    for (int i = 0; i < 3; i++)
        game_unit_add(world, game_entity_create(world));
    uint64_t hash = game_world_hash(world);
    copy_by_save(world, world);
    assert_int_equal(game_world_hash(world), hash);
    assert_false(game_world_loading(world));

    game_census_get(world)->recruiting = true;
    copy_by_save(world, world);
    assert_int_equal(game_unit_count(world), 4);
    assert_int_equal(game_census_get(world)->units, 4);
}

static void link_ten(WeftEntity target, const WeftEntity *sources)
{
    for (int i = 0; i < 10; i++)
        game_child_of_link(world, sources[i], target);
}

TEST(a_loop_over_sources_visits_none_of_another_target_after_a_restore)
{
    WeftEntity all[23];
    for (size_t i = 0; i < COUNT(all); i++)
        all[i] = game_entity_create(world);
    WeftSnapshot *unlinked = game_snapshot_create(world);
    WeftSnapshot *other_history = game_snapshot_create(world);
    game_snapshot_take(world, unlinked);
    link_ten(all[21], all);
    link_ten(all[20], all + 10);
    game_snapshot_take(world, other_history);
    game_snapshot_restore(world, unlinked);
    link_ten(all[20], all);
    game_child_of_link(world, all[22], all[20]);

    int visits = 0;
    GAME_EACH_SOURCE (world, ChildOf, all[20], it) {
        assert_int_equal(game_child_of_target(world, it.entity), all[20]);
        if (++visits == 2)
            game_snapshot_restore(world, other_history);
    }
    assert_int_equal(visits, 3);
    game_snapshot_destroy(unlinked);
    game_snapshot_destroy(other_history);
}

static void fill_at_random(GameWorld *filled, uint64_t *seed)
{
    game_world_clear(filled);
    for (uint32_t left = random_below(seed, 400); left; left--) {
        WeftEntity entity = game_entity_create(filled);
        if (random_below(seed, 4))
            game_gun_set(filled, entity, (GameGun){entity});
    }
}

TEST(loops_visit_only_members_of_the_world_that_replaced_theirs)
{
    GameWorld *source = another_world(0);
    WeftSnapshot *snapshot = game_snapshot_create(source);
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        fill_at_random(source, &seed);
        fill_at_random(world, &seed);
        game_snapshot_take(source, snapshot);
        uint32_t turn = random_below(&seed, 20);
        GAME_EACH (world, Gun, it) {
            assert_ptr_equal(game_gun_get(world, it.entity), it.gun);
            if (round % 4 == 0 && turn-- == 0)
                game_snapshot_restore(world, snapshot);
            else if (round % 4 == 1 && turn-- == 0)
                copy_by_save(source, world);
        }
        GAME_EACH_SPAN (world, Gun, span) {
            for (size_t i = 0; i < span.count; i++)
                assert_ptr_equal(game_gun_get(world, span.entities[i]), &span.gun[i]);
            if (round % 4 == 2 && turn-- == 0)
                game_snapshot_restore(world, snapshot);
            else if (round % 4 == 3 && turn-- == 0)
                copy_by_save(source, world);
        }
    }
    game_snapshot_destroy(snapshot);
    game_world_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_deferred_handle_that_names_nothing_is_stored_as_none),
        WORLD_TEST(a_buffer_forgets_the_entities_that_a_restore_takes_back),
        WORLD_TEST(the_diff_tells_values_apart_that_would_print_alike),
        WORLD_TEST(unseeded_worlds_that_load_one_save_keep_its_uuids_and_share_no_new_one),
        WORLD_TEST(seeded_worlds_and_restores_repeat_their_uuids),
        WORLD_TEST(a_save_does_not_grow_with_the_number_of_loads),
        WORLD_TEST(a_count_in_a_singleton_survives_a_load_and_what_its_callbacks_create),
        WORLD_TEST(a_loop_over_sources_visits_none_of_another_target_after_a_restore),
        WORLD_TEST(loops_visit_only_members_of_the_world_that_replaced_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
