#include "motion_weft.h"

GAME_SYSTEM(Move, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

uint64_t motion_world_checksum(GameWorld *world)
{
    uint64_t sum = 0;
    GAME_EACH (world, Position, it)
        sum += bench_digest(it.position, sizeof *it.position);
    GAME_EACH (world, Health, it)
        sum += bench_digest(it.health, sizeof *it.health);
    return sum;
}

void motion_open(BenchTrial *trial, const WeftWorldDesc *desc)
{
    trial->state = game_world_create(desc);
    bench_require(trial->state != NULL, "a world");
}

void motion_fill(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    uint64_t *handles = trial->handles;
    for (size_t i = 0, size = trial->size; i < size; i++)
        handles[i] = spawn_mover(world, i);
}

void motion_update(BenchTrial *trial)
{
    game_update(trial->state, BENCH_DT);
}

uint64_t motion_checksum(BenchTrial *trial)
{
    return motion_world_checksum(trial->state);
}

void motion_close(BenchTrial *trial)
{
    if (trial->state)
        game_world_destroy(trial->state);
    trial->state = NULL;
}
