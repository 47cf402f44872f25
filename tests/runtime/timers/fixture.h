#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.weft.h"
#include "world_fixture.h"

#include <math.h>

#define MANAGER game_world_manager(world)

extern int tocks;
extern void (*on_present)(GameWorld *world);

static inline WeftTimer ripen(uint32_t number, float seconds)
{
    return game_ripen_emit_after(world, (GameRipen){.number = number}, seconds);
}

/* Runs Play alone, and moves the numbers of the events that came to the trace. */
static inline void play(float dt)
{
    assert_true(game_phase_run(world, GAME_PHASE_PLAY, dt));
    GAME_EACH_EVENT (world, Ripen, it) {
        probe_note(&probe, "%u", (unsigned)it.ripen->number);
    }
    game_ripen_clear(world);
    assert_valid(MANAGER, probe);
}

static inline WeftEntity hasty(float seconds)
{
    WeftEntity entity = game_entity_create(world);
    assert_non_null(game_haste_add_for(world, entity, seconds));
    return entity;
}

int test_firing(void);
int test_state(void);
int test_deferring(void);
int test_copying(void);

#endif
