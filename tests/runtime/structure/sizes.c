/* Sizes at which recursion would overflow the stack, quadratic work would never end, and rounding adds up. */
#include "big.weft.h"
#include "testing.h"

enum { CHAIN = 200000, MILLION = 1000000 };

static size_t steps, tenths, descents, deaths;

BIG_SYSTEM(Step, it)
{
    steps++;
}
BIG_SYSTEM(Tenth, it)
{
    tenths++;
}

BIG_SYSTEM(Descend, it)
{
    it.depth->levels = big_depth_get_or(it.world, it.child_of, (BigDepth){0}).levels + 1;
    descents++;
}

static int create(void **state)
{
    steps = tenths = descents = deaths = 0;
    *state = big_world_create(NULL);
    return *state ? 0 : -1;
}

static int destroy(void **state)
{
    big_world_destroy(*state);
    return 0;
}

static WeftEntity node(BigWorld *world)
{
    WeftEntity entity = big_entity_create(world);
    big_depth_add(world, entity);
    return entity;
}

static void expect_deepest_first(BigWorld *world, WeftEntity entity, UNUSED void *user)
{
    assert_int_equal(big_depth_get(world, entity)->levels, CHAIN - deaths++);
}

static void descend_and_destroy_chain(BigWorld *world, WeftEntity root, WeftEntity leaf)
{
    assert_true(big_phase_run(world, BIG_PHASE_MANUAL, 0));
    assert_int_equal(big_depth_get(world, leaf)->levels, CHAIN);
    WeftEntity reached = root;
    for (size_t i = 1; i < CHAIN; i++) {
        BIG_EACH_SOURCE (world, ChildOf, reached, it) {
            reached = it.entity;
        }
    }
    assert_int_equal(reached, leaf);
    big_depth_listen(world, &(BigListener){.removed = expect_deepest_first});
    assert_true(big_entity_destroy(world, root));
    assert_int_equal(deaths, CHAIN);
    assert_int_equal(big_entity_count(world), 0);
}

/* Returns the newest end of a chain that grows from `end`. */
static WeftEntity grow_chain(BigWorld *world, WeftEntity end, bool downwards)
{
    for (size_t i = 1; i < CHAIN; i++) {
        WeftEntity next = node(world);
        assert_true(big_child_of_link(world, downwards ? next : end, downwards ? end : next));
        end = next;
    }
    return end;
}

TEST(a_deep_chain_built_from_the_root_links_iterates_and_dies)
{
    WeftEntity root = node(*state);
    descend_and_destroy_chain(*state, root, grow_chain(*state, root, true));
}

TEST(a_deep_chain_built_from_the_leaf_links_iterates_and_dies)
{
    WeftEntity leaf = node(*state);
    descend_and_destroy_chain(*state, grow_chain(*state, leaf, false), leaf);
}

TEST(a_parent_with_a_million_children_links_iterates_and_dies)
{
    BigWorld *world = *state;
    WeftEntity parent = node(world), previous = parent;
    for (size_t i = 0; i < MILLION; i++)
        big_child_of_link(world, node(world), parent);
    assert_true(big_phase_run(world, BIG_PHASE_MANUAL, 0));
    assert_int_equal(descents, MILLION + 1);
    size_t in_order = 0;
    BIG_EACH_SOURCE (world, ChildOf, parent, it) {
        in_order += it.entity > previous && big_depth_get(world, it.entity)->levels == 2;
        previous = it.entity;
        if (in_order % 2)
            big_entity_destroy(world, it.entity);
    }
    assert_int_equal(in_order, MILLION);
    assert_int_equal(big_entity_count(world), MILLION / 2 + 1);
    assert_true(big_entity_destroy(world, parent));
    assert_int_equal(big_entity_count(world), 0);
}

TEST(a_rate_driven_by_its_own_step_steps_once_per_update_for_a_million_updates)
{
    size_t exact = 0;
    for (size_t update = 1; update <= MILLION; update++) {
        big_update(*state, 1.0f / 50);
        exact += steps == update && tenths == update / 5;
    }
    assert_int_equal(exact, MILLION);
}

TEST(a_rate_keeps_time_with_frames_of_another_length)
{
    for (int frame = 0; frame < 144 * 600; frame++)
        big_update(*state, 1.0f / 144);
    assert_int_equal(steps, 50 * 600);
}

TEST(max_steps_is_eight_by_default)
{
    big_update(*state, 60);
    assert_int_equal(steps, 8);
}

#define BIG_TEST(name) cmocka_unit_test_setup_teardown(name, create, destroy)

int test_sizes(void)
{
    const struct CMUnitTest tests[] = {
        BIG_TEST(a_deep_chain_built_from_the_root_links_iterates_and_dies),
        BIG_TEST(a_deep_chain_built_from_the_leaf_links_iterates_and_dies),
        BIG_TEST(a_parent_with_a_million_children_links_iterates_and_dies),
        BIG_TEST(a_rate_driven_by_its_own_step_steps_once_per_update_for_a_million_updates),
        BIG_TEST(a_rate_keeps_time_with_frames_of_another_length),
        BIG_TEST(max_steps_is_eight_by_default),
    };
    return cmocka_run_group_tests_name("sizes", tests, NULL, NULL);
}
