/* One simulation, which ends alike on any threads and in any memory. */
#include "colony_rules.h"
#include "testing.h"
#include "witness.h"

enum { CELLS = 1500, FRAMES = 30 };

/* Returns the digest, or 0 if an update failed or, where there are workers, left them out. */
static uint64_t simulate(WeftWorldDesc desc)
{
    ColonyWorld *world = colony_world_create(&desc);
    found_colony(world, CELLS);
    witness_begin(false);
    bool ok = colony_update(world, 1);
    for (int frame = 1; ok && frame < FRAMES; frame++) {
        witness_begin(desc.threads > 1);
        ok = colony_update(world, 1);
        ok &= witness_end() == (desc.threads > 1);
    }
    size_t twins = 0;
    COLONY_EACH (world, Cell, it) {
        twins += colony_entity_alive(world, it.kin->twin);
    }
    uint64_t digest = ok && twins > 100 ? colony_digest(world) : 0;
    colony_world_destroy(world);
    return digest;
}

static uint64_t expected;

static int simulate_on_one_thread(UNUSED void **state)
{
    expected = simulate((WeftWorldDesc){.threads = 1});
    return expected == 0;
}

TEST(any_number_of_threads_gives_the_same_world)
{
    assert_int_equal(simulate((WeftWorldDesc){.threads = 2}), expected);
    assert_int_equal(simulate((WeftWorldDesc){.threads = 3}), expected);
    assert_int_equal(simulate((WeftWorldDesc){.threads = 8}), expected);
}

static uint64_t hash_after(ColonyWorld *world, int frames)
{
    for (int frame = 0; frame < frames; frame++)
        assert_true(colony_update(world, 1));
    return colony_world_hash(world);
}

TEST(a_restored_or_loaded_world_goes_on_alike_on_other_threads)
{
    ColonyWorld *world = colony_world_create(&(WeftWorldDesc){.threads = 3});
    ColonyWorld *other = colony_world_create(NULL);
    found_colony(world, CELLS);
    hash_after(world, 4);
    WeftSnapshot *snapshot = colony_snapshot_create(world);
    WeftBuffer save = {0};
    assert_int_equal(colony_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(colony_world_save_memory(world, &save), WEFT_OK);
    uint64_t hash = hash_after(world, 4);
    assert_int_equal(colony_snapshot_restore(world, snapshot), WEFT_OK);
    assert_int_equal(colony_world_load_memory(other, save.data, save.size), WEFT_OK);
    assert_int_equal(hash_after(world, 4), hash);
    assert_int_equal(hash_after(other, 4), hash);
    colony_buffer_release(world, &save);
    colony_snapshot_destroy(snapshot);
    colony_world_destroy(other);
    colony_world_destroy(world);
}

TEST(fixed_memory_gives_the_same_world)
{
    static unsigned char memory[COLONY_WORLD_BYTES];
    Probe probe = {0};
    WeftWorldDesc desc = probe_desc(&probe);
    desc.memory = memory;
    desc.memory_size = sizeof memory;
    for (desc.threads = 1; desc.threads <= 8; desc.threads += 7)
        assert_int_equal(simulate(desc), expected);
    assert_int_equal(probe.allocations, 0);
}

static void simulate_into(void *digest)
{
    *(uint64_t *)digest = simulate((WeftWorldDesc){0});
}

TEST(worlds_on_threads_of_their_own_share_nothing)
{
    WeftThread threads[4];
    uint64_t digests[COUNT(threads)];
    for (size_t i = 0; i < COUNT(threads); i++) {
        threads[i] = (WeftThread){.run = simulate_into, .argument = &digests[i]};
        assert_true(weft_thread_start(&threads[i]));
    }
    for (size_t i = 0; i < COUNT(threads); i++)
        weft_thread_join(&threads[i]);
    for (size_t i = 0; i < COUNT(threads); i++)
        assert_int_equal(digests[i], expected);
}

int test_same_world(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_world),
        cmocka_unit_test(a_restored_or_loaded_world_goes_on_alike_on_other_threads),
        cmocka_unit_test(fixed_memory_gives_the_same_world),
        cmocka_unit_test(worlds_on_threads_of_their_own_share_nothing),
    };
    return cmocka_run_group_tests_name("the same world", tests, simulate_on_one_thread, NULL);
}
