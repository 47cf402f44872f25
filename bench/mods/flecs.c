#include "harness/flecs.h"

#include "suite.h"

/* Each world makes the same two first, so their ids are the same in all. */
static ecs_entity_t place, speed;

static void open_with(BenchTrial *trial, bool has_speed, bool sparse)
{
    ecs_world_t *world = open_flecs(trial);
    place = new_component(world, sizeof(Pair));
    speed = new_component(world, sizeof(Pair));
    if (sparse)
        ecs_add_id(world, speed, EcsDontFragment);
    for (size_t i = 0; i < trial->size; i++) {
        Pair value = pair_of(i);
        trial->handles[i] = ecs_new(world);
        ecs_set_id(world, trial->handles[i], place, sizeof value, &value);
        if (has_speed)
            ecs_set_id(world, trial->handles[i], speed, sizeof value, &value);
    }
    bench_shuffle(trial, trial->size);
}

static void open_both(BenchTrial *trial)
{
    open_with(trial, true, false);
}

static void open_one(BenchTrial *trial)
{
    open_with(trial, false, false);
}

static void open_one_sparse(BenchTrial *trial)
{
    open_with(trial, false, true);
}

static void get_each(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++)
        trial->tally += (uint64_t)((const Pair *)ecs_get_id(trial->state, trial->handles[i], speed))->x;
}

static void toggle_each(BenchTrial *trial)
{
    static const Pair value = {1, 2};
    for (size_t i = 0; i < trial->size; i++)
        ecs_set_id(trial->state, trial->handles[i], speed, sizeof value, &value);
    trial->tally += ecs_has_id(trial->state, trial->handles[0], speed);
    for (size_t i = 0; i < trial->size; i++)
        ecs_remove_id(trial->state, trial->handles[i], speed);
}

const BenchContender mods_flecs_get = {open_both, NULL, get_each, only_the_tally, close_flecs};
const BenchContender mods_flecs_toggle = {open_one, NULL, toggle_each, only_the_tally, close_flecs};
const BenchContender mods_flecs_toggle_sparse = {open_one_sparse, NULL, toggle_each, only_the_tally,
                                                 close_flecs};
