/* A world with `tracked` and one without play the same random history, and never differ. */
#include "twins.h"

#include <weft/validate.h>

enum { SEEDS = 6, STEPS = 600, CROWDED_STEPS = 120 };

static unsigned long seed;
static int steps;
static const char *action;

/* A save also holds what systems have seen, and the pictures of indexes. */
static void compare_worlds(WeftManager *tracked, WeftManager *untracked)
{
    WeftBuffer one = {0}, other = {0};
    assert_int_equal(weft_manager_save_memory(tracked, &one), WEFT_OK);
    assert_int_equal(weft_manager_save_memory(untracked, &other), WEFT_OK);
    assert_int_equal(one.size, other.size);
    assert_true(memcmp(one.data, other.data, one.size) == 0);
    weft_buffer_release(tracked, &one);
    weft_buffer_release(untracked, &other);
    assert_true(weft_world_validate(tracked));
}

static void play(void)
{
    tracked_twin.start(seed);
    untracked_twin.start(seed);
    forget_audit();
    for (steps = 0; steps < (seed % 4 == 3 ? CROWDED_STEPS : STEPS); steps++) {
        action = untracked_twin.step();
        tracked_twin.step();
        assert_int_equal(*tracked_twin.trace, *untracked_twin.trace);
        if (steps % 4 == 3)
            compare_worlds(tracked_twin.manager(), untracked_twin.manager());
        /* A look makes later stamps more exact, so some histories have few. */
        if (seed % 2 == 0 || steps % 16 == 0)
            audit_stamps(tracked_twin.manager());
    }
    tracked_twin.stop();
    untracked_twin.stop();
}

static unsigned long setting(const char *name, unsigned long fallback)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : fallback;
}

TEST(tracking_changes_no_result)
{
    seed = setting("WEFT_MODEL_FIRST", 0);
    for (unsigned long end = seed + setting("WEFT_MODEL_SEEDS", SEEDS); seed < end; seed++)
        play();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(tracking_changes_no_result)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (failures)
        print_error("with seed %lu, at step %d: %s\n", seed, steps, action);
    return failures;
}
