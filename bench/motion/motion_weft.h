/* Weft's side of game.yaml. A trial's `state` is its world. */
#ifndef BENCH_MOTION_WEFT_H
#define BENCH_MOTION_WEFT_H

#include "game.weft.h"
#include "motion.h"

static inline WeftEntity spawn_mover(GameWorld *world, size_t id)
{
    Position position = position_of(id);
    Velocity velocity = velocity_of(id);
    GameMover mover = {.position = {position.x, position.y}, .velocity = {velocity.x, velocity.y}};
    return game_mover_spawn(world, &mover);
}

static inline void give_health(GameWorld *world, WeftEntity entity, size_t id)
{
    Health health = health_of(id);
    game_health_set(world, entity, (GameHealth){health.hp, health.max_hp, health.armor});
}

/* Covers every Position and Health. */
uint64_t motion_world_checksum(GameWorld *world);

void motion_open(BenchTrial *trial, const WeftWorldDesc *desc);
/* Spawns `size` Movers, and keeps their handles. */
void motion_fill(BenchTrial *trial);
void motion_update(BenchTrial *trial);
uint64_t motion_checksum(BenchTrial *trial);
void motion_close(BenchTrial *trial);

#endif
