/* Systems made at run time that read an event. */
#include "fixture.h"

static void note_hit(GameWorld *own, const void *event, UNUSED float dt, void *name)
{
    probe_note(game_world_user(own), "%s%d", (const char *)name, (int)((const GameHit *)event)->damage);
}

static void note_id(WeftManager *own, const void *event, UNUSED float dt, UNUSED void *user)
{
    probe_note(weft_manager_user(own), "%d", *(const uint8_t *)event);
}

static WeftSystemId hit_reader(const char *name, int32_t priority)
{
    return game_system_create(world, &(GameSystemDesc){.event = GAME_EVENT_HIT,
                                                       .on_event = note_hit,
                                                       .user = (void *)name,
                                                       .priority = priority});
}

static WeftSystemId id_reader(const char *event)
{
    return weft_system_create(
        manager, &(WeftSystemDesc){.event = weft_event_find(manager, event), .on_event = note_id});
}

static bool hit(int32_t damage)
{
    return game_hit_emit(world, (GameHit){.damage = damage});
}

static void shoot(GameWorld *own, UNUSED float dt, void *count)
{
    game_hit_emit(own, (GameHit){.damage = ++*(int32_t *)count});
}

TEST(it_hears_of_each_event_once_wherever_it_runs)
{
    int32_t shots = 0;
    hit_reader("first", 3);
    game_system_create(world, &(GameSystemDesc){.update = shoot, .user = &shots, .priority = 2});
    hit_reader("before", 1);
    hit_reader("after", -1);
    game_update(world, 1);
    assert_trace(probe, "before1 after1");
    game_update(world, 1);
    assert_trace(probe, "first1 before2 after2");
    assert_int_equal(game_score_get(world)->points, 3);
}

TEST(it_hears_while_the_schemas_reader_is_paused_but_not_of_what_came_before_it)
{
    hit(1);
    game_system_set_enabled(world, GAME_SYSTEM_DAMAGE, false);
    hit_reader("", 0);
    hit(2);
    game_update(world, 1);
    assert_trace(probe, "2");
}

TEST(pausing_keeps_what_waits_and_removing_drops_it)
{
    WeftSystemId id = hit_reader("", 0);
    hit(1);
    game_system_set_enabled(world, id, false);
    hit(2);
    game_update(world, 1);
    game_system_set_enabled(world, id, true);
    game_update(world, 1);
    assert_trace(probe, "1");
    hit(3);
    game_system_remove(world, id);
    hit(4);
    game_system_add(world, id);
    hit(5);
    game_update(world, 1);
    assert_trace(probe, "5");
}

TEST(it_changes_nothing_that_the_game_sees_or_hashes)
{
    GameWorld *twin = game_world_create(NULL);
    hit_reader("", 0);
    id_reader("Polled");
    for (int frame = 0; frame < 2; frame++) {
        for (GameWorld *each = world; each; each = each == world ? twin : NULL) {
            game_update(each, 1);
            game_hit_emit(each, (GameHit){.damage = 1});
            game_polled_emit(each, (GamePolled){7});
        }
        assert_int_equal(game_world_hash(world), game_world_hash(twin));
    }
    assert_trace(probe, "1 7");
    assert_int_equal(weft_event_read(manager, GAME_EVENT_POLLED, NULL, 0), 2);
    game_world_destroy(twin);
}

TEST(clearing_drops_its_events_unless_that_is_how_the_game_finishes_with_them)
{
    hit_reader("hit", 0);
    id_reader("Polled");
    hit(1);
    game_hit_clear(world);
    hit(2);
    weft_event_clear(manager, GAME_EVENT_HIT);
    game_polled_emit(world, (GamePolled){3});
    game_polled_clear(world);
    game_polled_emit(world, (GamePolled){4});
    weft_event_clear(manager, GAME_EVENT_POLLED);
    game_update(world, 1);
    assert_trace(probe, "3 4");
    game_polled_emit(world, (GamePolled){5});
    game_world_clear(world);
    game_update(world, 1);
    assert_trace(probe, "");
}

static void echo(GameWorld *own, const void *event, UNUSED float dt, UNUSED void *user)
{
    for (int i = 0; i < 50; i++)
        game_hit_emit(own, (GameHit){.damage = 1 + ((const GameHit *)event)->damage});
    probe_note(&probe, "%d", (int)((const GameHit *)event)->damage);
}

TEST(what_it_emits_waits_for_its_next_turn_and_leaves_its_event_in_place)
{
    game_system_create(world, &(GameSystemDesc){.event = GAME_EVENT_HIT, .on_event = echo});
    hit(1);
    hit(5);
    game_update(world, 1);
    assert_trace(probe, "1 5");
    game_update(world, 1);
    assert_int_equal(strlen(probe.trace), 199);
    assert_int_equal(probe.trace[98], '2');
    assert_int_equal(probe.trace[100], '6');
}

static void replace_self(GameWorld *own, const void *event, float dt, void *id)
{
    game_system_destroy(own, *(WeftSystemId *)id);
    assert_int_equal(hit_reader("new", 0), *(WeftSystemId *)id);
    note_hit(own, event, dt, (void *)"old");
    hit(9);
}

TEST(it_may_destroy_itself)
{
    WeftSystemId id = game_system_create(
        world, &(GameSystemDesc){.event = GAME_EVENT_HIT, .on_event = replace_self, .user = &id});
    hit(1);
    hit(2);
    game_update(world, 1);
    assert_trace(probe, "old1");
    game_update(world, 1);
    assert_trace(probe, "new9");
}

static void snap(GameWorld *own, const void *event, float dt, void *snapshot)
{
    note_hit(own, event, dt, (void *)"");
    if (((const GameHit *)event)->damage == 1)
        game_snapshot_take(own, snapshot);
}

TEST(a_restore_brings_back_what_it_had_not_read)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    game_system_create(world, &(GameSystemDesc){.event = GAME_EVENT_HIT, .on_event = snap, .user = snapshot});
    WeftSystemId gone = id_reader("Polled");
    id_reader("Sound");
    game_polled_emit(world, (GamePolled){6});
    hit(1);
    hit(2);
    game_update(world, 1);
    assert_trace(probe, "1 2 6");
    game_system_destroy(world, gone);
    assert_int_equal(hit_reader("late", 0), gone);
    hit(3);
    game_sound_emit(world, (GameSound){8});
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    game_update(world, 1);
    assert_trace(probe, "2 8");
    game_snapshot_destroy(snapshot);
}

TEST(a_load_drops_what_waits_unless_it_is_local)
{
    WeftBuffer save = {0};
    hit_reader("", 0);
    id_reader("Sound");
    game_world_save_memory(world, &save);
    hit(1);
    game_sound_emit(world, (GameSound){2});
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    game_update(world, 1);
    assert_trace(probe, "2");
    game_buffer_release(world, &save);
}

static void keep_victim(UNUSED GameWorld *own, const void *event, UNUSED float dt, void *victim)
{
    *(WeftEntity *)victim = ((const GameHit *)event)->victim;
}

TEST(its_events_follow_a_compaction)
{
    WeftEntity orcs[200];
    WeftEntity victim = WEFT_NO_ENTITY;
    game_orc_spawn_many(world, NULL, 200, orcs);
    for (int i = 0; i < 199; i++)
        game_entity_destroy(world, orcs[i]);
    game_system_create(world,
                       &(GameSystemDesc){.event = GAME_EVENT_HIT, .on_event = keep_victim, .user = &victim});
    game_hit_emit(world, (GameHit){.victim = orcs[199]});
    assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);
    game_update(world, 1);
    assert_int_not_equal(victim, orcs[199]);
    assert_true(game_orc_has(world, victim));
}

static void note_last_cell(GameWorld *own, const void *event, UNUSED float dt, UNUSED void *user)
{
    probe_note(game_world_user(own), "%d", (int)((const GameWide *)event)->cells[599]);
}

TEST(it_hears_of_large_events_and_deferred_ones)
{
    game_system_create(world, &(GameSystemDesc){.event = GAME_EVENT_WIDE, .on_event = note_last_cell});
    GameCommands *commands = game_commands_create(world);
    game_wide_defer_emit(commands, (GameWide){.cells[599] = 2});
    game_commands_submit(commands);
    game_wide_emit(world, (GameWide){.cells[599] = 1});
    game_update(world, 1);
    assert_trace(probe, "1 2");
}

static jmp_buf landing;

static void jump(GameWorld *own, const void *event, float dt, void *name)
{
    note_hit(own, event, dt, name);
    if (((const GameHit *)event)->damage == 1)
        longjmp(landing, 1);
}

TEST(after_a_jump_it_goes_on_with_the_next_event)
{
    game_system_create(world,
                       &(GameSystemDesc){.event = GAME_EVENT_HIT, .on_event = jump, .user = (void *)""});
    hit(1);
    hit(2);
    if (!setjmp(landing))
        weft_update(manager, 1);
    weft_manager_recover(manager);
    assert_true(weft_update(manager, 1));
    assert_trace(probe, "1 2");
}

TEST(without_memory_an_event_reaches_all_its_readers_or_none)
{
    bool failed = true;
    for (size_t allowed = 1; failed; allowed++) {
        assert_int_equal(destroy_world(NULL) + create_world(NULL), 0);
        probe.fail_at = probe.allocations + allowed;
        bool made = hit_reader("a", 0) && hit_reader("b", 0);
        bool sent = made && hit(1);
        failed = probe.refusals;
        probe.fail_at = 0;
        assert_int_equal(sent, !failed);
        if (failed)
            assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
        game_update(world, 1);
        assert_trace(probe, sent ? "a1 b1" : "");
        assert_int_equal(game_score_get(world)->points, sent);
    }
}

TEST(a_wrong_description_is_misuse)
{
    assert_false(game_system_create(world, &(GameSystemDesc){.event = GAME_EVENT_HIT, .update = shoot}));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "needs `on_event`");
    assert_false(game_system_create(
        world, &(GameSystemDesc){.event = GAME_EVENT_HIT, .on_event = echo, .update = shoot}));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "cannot have `update`");
    assert_false(id_reader("Missing"));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "an `event` that exists");
    assert_false(
        game_system_create(world, &(GameSystemDesc){.event = GAME_EVENT_HIT, .on_event = echo, .phase = 9}));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "a `phase` that exists");
}

int test_readers(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_hears_of_each_event_once_wherever_it_runs),
        WORLD_TEST(it_hears_while_the_schemas_reader_is_paused_but_not_of_what_came_before_it),
        WORLD_TEST(pausing_keeps_what_waits_and_removing_drops_it),
        WORLD_TEST(it_changes_nothing_that_the_game_sees_or_hashes),
        WORLD_TEST(clearing_drops_its_events_unless_that_is_how_the_game_finishes_with_them),
        WORLD_TEST(what_it_emits_waits_for_its_next_turn_and_leaves_its_event_in_place),
        WORLD_TEST(it_may_destroy_itself),
        WORLD_TEST(a_restore_brings_back_what_it_had_not_read),
        WORLD_TEST(a_load_drops_what_waits_unless_it_is_local),
        WORLD_TEST(its_events_follow_a_compaction),
        WORLD_TEST(it_hears_of_large_events_and_deferred_ones),
        WORLD_TEST(after_a_jump_it_goes_on_with_the_next_event),
        WORLD_TEST(without_memory_an_event_reaches_all_its_readers_or_none),
        WORLD_TEST(a_wrong_description_is_misuse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
