/* Systems with `changed`. */
#include "earlier.weft.h"
#include "fixture.h"
#include "later.weft.h"

#include <math.h>

static void note_change(GameNotice_SystemRow it)
{
    probe_note(&probe, "%d>%d", it.old.health ? it.old.health->points : -1, it.health->points);
}

TEST(new_and_changed_members_are_visited_with_the_old_value)
{
    on_notice = note_change;
    WeftEntity first = with_health(1);
    GameHealth *kept = game_health_get(world, with_health(2));
    VISITS(Notice);
    assert_trace(probe, "-1>1 -1>2");
    for (int frame = 0; frame < 10; frame++) {
        game_health_set(world, first, (GameHealth){1});
        assert_int_equal(VISITS(Notice), 0);
    }
    kept->points = 5;
    game_health_get(world, first)->points++;
    game_health_get(world, first)->points--;
    VISITS(Notice);
    assert_trace(probe, "2>5");
}

static void heal_and_hurt_the_others(GameNotice_SystemRow it)
{
    note_change(it);
    if (it.health->points != 50)
        return;
    GAME_EACH (it.world, Health, other)
        other.health->points += other.entity == it.entity ? 1 : -1;
}

TEST(a_system_is_woken_by_its_writes_to_other_entities_alone)
{
    on_notice = heal_and_hurt_the_others;
    with_health(10);
    WeftEntity middle = with_health(20);
    with_health(30);
    VISITS(Notice);
    probe.trace[0] = 0;
    game_health_get(world, middle)->points = 50;
    VISITS(Notice);
    assert_trace(probe, "20>50 30>29");
    VISITS(Notice);
    assert_trace(probe, "10>9");
    assert_int_equal(VISITS(Notice), 0);
}

TEST(removing_the_component_forgets_it_and_leaving_the_family_does_not)
{
    on_notice = note_change;
    WeftEntity sleeper = with_health(1);
    WeftEntity other = with_health(2);
    VISITS(Notice);
    probe.trace[0] = 0;
    game_asleep_add(world, sleeper);
    game_health_get(world, sleeper)->points = 7;
    game_health_remove(world, other);
    game_health_set(world, other, (GameHealth){2});
    VISITS(Notice);
    assert_trace(probe, "-1>2");
    game_asleep_remove(world, sleeper);
    VISITS(Notice);
    assert_trace(probe, "1>7");
    game_health_remove_all(world, GAME_FAMILY_HEALTH);
    game_health_add(world, sleeper);
    game_entity_destroy(world, other);
    with_health(2);
    VISITS(Notice);
    assert_trace(probe, "-1>0 -1>2");
}

TEST(only_what_a_diff_compares_counts)
{
    WeftEntity entity = game_entity_create(world);
    GameMixed *mixed = game_mixed_set(world, entity, (GameMixed){.real = NAN, .name = "ab"});
    GameLarge *large = game_large_add(world, entity);
    assert_int_equal(VISITS(Both), 1);
    ((unsigned char *)mixed)[1] ^= 0xFF;
    ((unsigned char *)large)[1] ^= 0xFF;
    mixed->name[5] = 'x';
    mixed->real = -mixed->real;
    mixed->flash++;
    mixed->texture = mixed;
    assert_int_equal(VISITS(Both), 0);
    mixed->real = 0.0;
    assert_int_equal(VISITS(Both), 1);
    mixed->real = -0.0;
    assert_int_equal(VISITS(Both), 1);
    mixed->name[1] = 0;
    large->cells[199] = 1;
    assert_int_equal(VISITS(Both), 1);
    large->cells[199] = 2;
    assert_int_equal(VISITS(Both), 1);
}

TEST(a_slow_reader_misses_nothing_and_hears_once)
{
    on_notice = note_change;
    game_system_set_enabled(world, GAME_SYSTEM_NOTICE, true);
    GameHealth *health = game_health_get(world, with_health(0));
    for (int frame = 1; frame <= 240; frame++) {
        health->points += frame == 70 || frame == 71 || frame == 130;
        game_update(world, 1.0F / 240);
    }
    assert_trace(probe, "-1>0 0>2 2>3");
    health->points++;
    game_update(world, 2);
    assert_trace(probe, "3>4");

    game_system_set_enabled(world, GAME_SYSTEM_NOTICE, false);
    size_t allocations = probe.allocations;
    for (int frame = 0; frame < 10000; frame++) {
        health->points++;
        game_update(world, 0.25F);
    }
    game_system_set_enabled(world, GAME_SYSTEM_NOTICE, true);
    game_update(world, 1);
    assert_trace(probe, "4>10004");
    assert_int_equal(probe.allocations, allocations);
}

TEST(changed_members_come_in_the_order_asked_for)
{
    WeftEntity low = with_health(1);
    with_health(2);
    WeftEntity high = with_health(3);
    VISITS(Sorted);
    assert_trace(probe, "3 2 1");
    game_health_get(world, low)->points = 9;
    game_health_get(world, high)->points = 0;
    VISITS(Sorted);
    assert_trace(probe, "9 0");
}

TEST(unread_changes_are_in_snapshots_and_saves_but_not_in_the_hash)
{
    on_notice = note_change;
    with_health(1);
    WeftEntity changed = with_health(2);
    uint64_t unseen = game_world_hash(world);
    VISITS(Notice);
    assert_int_equal(game_world_hash(world), unseen);
    game_health_get(world, changed)->points = 3;
    with_health(4);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    GameWorld *behind = game_world_create_bare(NULL);
    assert_int_equal(game_snapshot_restore(behind, snapshot), WEFT_OK);
    probe.trace[0] = 0;
    for (int round = 0; round < 3; round++) {
        VISITS(Notice);
        assert_trace(probe, "2>3 -1>4");
        assert_false(game_world_diff(world, behind, NULL));
        assert_int_equal(round ? game_snapshot_restore(world, snapshot)
                               : game_world_load_memory(world, save.data, save.size),
                         WEFT_OK);
    }
    game_world_destroy(behind);
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
}

TEST(all_are_new_in_a_save_from_before_the_system_had_changed)
{
    EarlierWorld *earlier = earlier_world_create(NULL);
    WeftEntity entity = earlier_entity_create(earlier);
    earlier_health_add(earlier, entity);
    earlier_tint_add(earlier, entity);
    WeftBuffer save = {0};
    earlier_world_save_memory(earlier, &save);
    with_health(0);
    VISITS(Notice);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_int_equal(VISITS(Notice), 1);
    assert_int_equal(game_tint_count(world), 0);
    earlier_buffer_release(earlier, &save);

    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    assert_int_equal(earlier_world_load_memory(earlier, save.data, save.size), WEFT_OK);
    game_buffer_release(world, &save);
    earlier_world_destroy(earlier);
}

LATER_SYSTEM(Look, it)
{
    probe_note(&probe, "%d>%d", it.old.life ? it.old.life->hp : -1, it.life->hp);
}

static void look_later(void)
{
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    LaterWorld *later = later_world_create(NULL);
    assert_int_equal(later_world_load_memory(later, save.data, save.size), WEFT_OK);
    assert_true(weft_world_validate(later_world_manager(later)));
    probe.trace[0] = 0;
    later_update(later, 0);
    later_world_destroy(later);
    game_buffer_release(world, &save);
}

TEST(what_was_seen_migrates_and_what_has_no_place_is_dropped)
{
    with_health(1);
    GameHealth *health = game_health_get(world, with_health(2));
    VISITS(Notice);
    VISITS(Sorted);
    health->points = 3;
    look_later();
    assert_trace(probe, "2>3");
    health->points = 1000;
    VISITS(Notice);
    health->points = 4;
    look_later();
    assert_trace(probe, "-1>4");
}

TEST(compaction_wakes_no_system_and_keeps_unread_changes)
{
    on_notice = NULL;
    WeftEntity entities[200];
    for (int i = 0; i < 200; i++)
        entities[i] = with_health(i);
    VISITS(Notice);
    for (int i = 0; i < 190; i++)
        game_entity_destroy(world, entities[i]);
    game_health_get(world, entities[195])->points = 7;
    assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);
    on_notice = note_change;
    VISITS(Notice);
    assert_trace(probe, "195>7");
}

static uint64_t play_in_parallel(unsigned threads)
{
    GameWorld *own = game_world_create(&(WeftWorldDesc){.threads = threads});
    game_system_set_enabled(own, GAME_SYSTEM_MIRROR, true);
    uint64_t seed = 3;
    for (int frame = 0; frame < 20; frame++) {
        game_unit_spawn_many(own, NULL, 140, NULL);
        int expected = 0;
        GAME_EACH (own, Unit, it) {
            it.health->points += random_below(&seed, 3) == 0;
            expected += it.copy->visits + (!it.copy->visits || it.copy->points != it.health->points);
        }
        assert_true(game_update(own, 0.25F));
        GAME_EACH (own, Unit, it) {
            assert_int_equal(it.copy->points, it.health->points);
            expected -= it.copy->visits;
        }
        assert_int_equal(expected, 0);
    }
    uint64_t hash = game_world_hash(own);
    game_world_destroy(own);
    return hash;
}

TEST(a_parallel_system_visits_the_same_on_any_number_of_threads)
{
    assert_int_equal(play_in_parallel(1), play_in_parallel(4));
}

TEST(a_change_is_not_lost_when_memory_runs_out)
{
    WeftEntity unit = game_unit_spawn(world, &(GameUnit){.health = {5}});
    game_system_set_enabled(world, GAME_SYSTEM_MIRROR, true);
    probe.refuse_all = true;
    assert_int_equal(VISITS(Notice), 0);
    assert_one_error(probe, WEFT_ERROR_MEMORY, "Notice");
    assert_false(game_update(world, 0.25F));
    assert_one_error(probe, WEFT_ERROR_MEMORY, "Mirror");
    probe.refuse_all = false;
    assert_int_equal(VISITS(Notice), 1);
    assert_true(game_update(world, 0.5F));
    assert_int_equal(game_copy_get(world, unit)->points, 5);
}

static int open_world(void **state)
{
    on_notice = NULL;
    return create_world(state);
}

#define CHANGE_TEST(name) cmocka_unit_test_setup_teardown(name, open_world, destroy_world)

int test_systems(void)
{
    const struct CMUnitTest tests[] = {
        CHANGE_TEST(new_and_changed_members_are_visited_with_the_old_value),
        CHANGE_TEST(a_system_is_woken_by_its_writes_to_other_entities_alone),
        CHANGE_TEST(removing_the_component_forgets_it_and_leaving_the_family_does_not),
        CHANGE_TEST(only_what_a_diff_compares_counts),
        CHANGE_TEST(a_slow_reader_misses_nothing_and_hears_once),
        CHANGE_TEST(changed_members_come_in_the_order_asked_for),
        CHANGE_TEST(unread_changes_are_in_snapshots_and_saves_but_not_in_the_hash),
        CHANGE_TEST(all_are_new_in_a_save_from_before_the_system_had_changed),
        CHANGE_TEST(what_was_seen_migrates_and_what_has_no_place_is_dropped),
        CHANGE_TEST(compaction_wakes_no_system_and_keeps_unread_changes),
        CHANGE_TEST(a_parallel_system_visits_the_same_on_any_number_of_threads),
        CHANGE_TEST(a_change_is_not_lost_when_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
