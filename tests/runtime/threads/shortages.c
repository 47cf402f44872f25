/* Running out of memory, and out of threads. */
#include "colony_rules.h"
#include "stage.h"

static void assert_consistent(ColonyWorld *world)
{
    size_t cells = 0;
    COLONY_EACH (world, Cell, it) {
        assert_true(it.genome && it.kin && it.diary && colony_entity_alive(world, it.entity));
        WeftEntity leader = colony_follows_target(world, it.entity);
        assert_true(leader == WEFT_NO_ENTITY || colony_entity_alive(world, leader));
        cells++;
    }
    assert_int_equal(cells, colony_cell_count(world));
    assert_int_equal(cells, colony_genome_count(world));
}

/* Returns the digest; 0 if there was no world. */
static uint64_t live_briefly(Probe *probe, unsigned threads)
{
    WeftWorldDesc desc = probe_desc(probe);
    desc.threads = threads;
    ColonyWorld *world = colony_world_create(&desc);
    if (!world)
        return 0;
    found_colony(world, 250);
    ColonyCommands *commands = colony_commands_create(world);
    for (uint64_t frame = 0; frame < 3; frame++) {
        for (uint64_t i = 0; commands && i < 40; i++)
            colony_old_defer_add(commands,
                                 colony_cell_defer_spawn(commands, &(ColonyCell){.genome.seed = i}));
        colony_commands_submit(commands);
        int errors = probe->errors;
        bool ok = colony_update(world, 1);
        assert_int_equal(ok, probe->errors == errors);
        assert_consistent(world);
    }
    uint64_t digest = colony_digest(world);
    colony_world_destroy(world);
    return digest;
}

TEST(each_failed_allocation_is_reported_or_harmless)
{
    uint64_t expected = live_briefly(&(Probe){0}, 1);
    for (unsigned threads = 1; threads <= 2; threads++) {
        Probe probe = {.refusals = 1};
        for (size_t fail_at = 1; probe.refusals; fail_at++) {
            probe = (Probe){.fail_at = fail_at};
            uint64_t digest = live_briefly(&probe, threads);
            assert_int_equal(probe.live_bytes, 0);
            if (probe.errors)
                assert_int_equal(probe.status, WEFT_ERROR_MEMORY);
            else
                assert_int_equal(digest, expected);
        }
        assert_true(probe.allocations > 50);
    }
}

static void freeze(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    game_frozen_defer_add(commands, entity);
}

TEST(memory_running_out_on_workers_is_reported_once_and_drops_every_command)
{
    GameWorld *world = open_stage(4, CROWD, freeze);
    rehearse(0);
    stage.probe.refuse_all = true;
    witness_begin(true);
    assert_false(game_update(world, 0));
    assert_true(witness_end());
    assert_one_error(stage.probe, WEFT_ERROR_MEMORY, "commands");
    assert_int_equal(game_frozen_count(world), 0);
    stage.probe.refuse_all = false;
    update_with_workers(0);
    assert_int_equal(game_frozen_count(world), CROWD);
    close_stage();
}

TEST(too_many_commands_for_fixed_memory_leave_it_usable)
{
    static unsigned char memory[COLONY_WORLD_BYTES];
    Probe probe = {0};
    ColonyWorld *world = colony_world_create(&(WeftWorldDesc){.memory = memory,
                                                              .memory_size = sizeof memory,
                                                              .threads = 64,
                                                              .on_error = probe_on_error,
                                                              .user = &probe});
    ColonyCommands *commands = colony_commands_create(world);
    for (int i = 0; i < 100000; i++)
        colony_entity_defer_create(commands);
    colony_commands_submit(commands);
    colony_entity_defer_create(commands);
    colony_commands_submit(commands);
    assert_false(colony_update(world, 0));
    assert_one_error(probe, WEFT_ERROR_MEMORY, "commands");
    assert_int_equal(colony_entity_count(world), 1);
    for (int i = 0; i < 1000; i++)
        assert_true(colony_born_emit(world, (ColonyBorn){0}));
    colony_world_destroy(world);
}

#ifdef WRAPS_PTHREAD_CREATE
#include <errno.h>
#include <pthread.h>

static int threads_allowed = -1; /* negative: all */
static int threads_asked;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
int __real_pthread_create(pthread_t *id, const pthread_attr_t *options, void *(*run)(void *), void *argument);

int __wrap_pthread_create(pthread_t *id, const pthread_attr_t *options, void *(*run)(void *), void *argument)
{
    return threads_asked++ == threads_allowed ? EAGAIN : __real_pthread_create(id, options, run, argument);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static GameWorld *open_with_limit(unsigned threads, int allowed)
{
    threads_asked = 0;
    threads_allowed = allowed;
    GameWorld *world = open_stage(threads, CROWD, freeze);
    threads_allowed = -1;
    return world;
}

TEST(a_world_starts_one_thread_fewer_than_it_uses_and_uses_at_most_64)
{
    const unsigned given[] = {0, 1, 3, 1000};
    const int started[] = {0, 0, 2, 63};
    for (size_t i = 0; i < COUNT(given); i++) {
        GameWorld *world = open_with_limit(given[i], -1);
        rehearse(0);
        assert_true(game_update(world, 0));
        assert_int_equal(game_frozen_count(world), CROWD);
        assert_int_equal(threads_asked, started[i]);
        close_stage();
    }
}

TEST(a_thread_that_cannot_start_is_reported_and_done_without)
{
    for (int workers = 0; workers <= 1; workers++) {
        GameWorld *world = open_with_limit(4, workers);
        assert_one_error(stage.probe, WEFT_ERROR_THREAD, workers ? "2 instead of 4" : "1 instead of 4");
        rehearse(0);
        witness_begin(workers);
        assert_true(game_update(world, 0));
        assert_int_equal(witness_end(), workers);
        assert_int_equal(game_frozen_count(world), CROWD);
        close_stage();
    }
}
#endif

int test_shortages(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_allocation_is_reported_or_harmless),
        cmocka_unit_test(memory_running_out_on_workers_is_reported_once_and_drops_every_command),
        cmocka_unit_test(too_many_commands_for_fixed_memory_leave_it_usable),
#ifdef WRAPS_PTHREAD_CREATE
        cmocka_unit_test(a_world_starts_one_thread_fewer_than_it_uses_and_uses_at_most_64),
        cmocka_unit_test(a_thread_that_cannot_start_is_reported_and_done_without),
#endif
    };
    return cmocka_run_group_tests_name("shortages", tests, NULL, NULL);
}
