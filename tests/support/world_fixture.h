/* A fresh `world` for each test. Include it after a generated header whose prefix is `game`. */
#ifndef WEFT_TESTS_WORLD_FIXTURE_H
#define WEFT_TESTS_WORLD_FIXTURE_H

#include "testing.h"

static GameWorld *world;
static Probe probe;

static inline int create_world(UNUSED void **state)
{
    probe = (Probe){0};
    WeftWorldDesc desc = probe_desc(&probe);
    world = game_world_create(&desc);
    return world ? 0 : -1;
}

/* Fails a test that leaks, that leaves the world invalid, or that leaves an error unexamined. */
static inline int destroy_world(UNUSED void **state)
{
    if (world)
        weft_world_validate(game_world_manager(world));
    game_world_destroy(world);
    if (probe.errors)
        print_error("unexpected error: %s\n", probe.message);
    if (probe.live_bytes)
        print_error("%lu bytes leaked\n", (unsigned long)probe.live_bytes);
    return probe.errors || probe.live_bytes ? -1 : 0;
}

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, create_world, destroy_world)

#endif
