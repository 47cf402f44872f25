/* What a C game does without a library: a list of pointers, given to qsort every frame. */
#include "suite.h"

#include <stdlib.h>

typedef struct World {
    Sprite *sprites;
    const Sprite **order;
    uint64_t picture;
} World;

static void open_world(BenchTrial *trial)
{
    World *world = trial->state = bench_array(1, sizeof(World));
    *world = (World){bench_array(trial->size, sizeof(Sprite)), bench_array(trial->size, sizeof(Sprite *)), 0};
    for (size_t i = 0; i < trial->size; i++) {
        world->sprites[i] = (Sprite){random_depth(trial), (uint32_t)i};
        world->order[i] = &world->sprites[i];
        trial->handles[i] = i;
    }
}

static int by_depth(const void *left, const void *right)
{
    uint32_t a = (*(const Sprite *const *)left)->depth;
    uint32_t b = (*(const Sprite *const *)right)->depth;
    return (a > b) - (a < b);
}

static void frame(BenchTrial *trial)
{
    World *world = trial->state;
    for (size_t i = 0; i < changes_per_frame(trial); i++) {
        Sprite *sprite = &world->sprites[random_handle(trial)];
        sprite->depth = changed_depth(trial, sprite->depth);
    }
    qsort(world->order, trial->size, sizeof *world->order, by_depth);
    for (size_t i = 0; i < trial->size; i++)
        world->picture = draw(world->picture, world->order[i]->depth);
}

static uint64_t checksum(BenchTrial *trial)
{
    return ((World *)trial->state)->picture;
}

static void close_world(BenchTrial *trial)
{
    World *world = trial->state;
    free(world->sprites);
    free(world->order);
    free(world);
}

const BenchContender draw_qsort = {open_world, NULL, frame, checksum, close_world};
