/* A game that uses every kind of state, for the tests and the fuzzer. */
#ifndef STATE_SCENE_H
#define STATE_SCENE_H

#include "game.weft.h"
#include "reseal.h"

/* If set, hears of each hook and callback by name. */
extern void (*scene_observer)(GameWorld *world, const char *what, WeftEntity entity);

/* What attach hooks and on_create or on_restore have acquired, less what was released. */
extern long scene_resources;

/* Makes the same calls on any two worlds that behave alike. Copy it to go back in time. */
typedef struct Player {
    uint64_t seed;
    WeftEntity known[256];
    uint64_t seen;   /* a digest of every result so far */
    bool with_hooks; /* also uses what a snapshot refuses */
} Player;

void scene_play(GameWorld *world, Player *player, int moves);

/* A small world with something in each part of a save. */
typedef struct Cast {
    WeftEntity ship, rock, door, named, dead, children[3];
} Cast;

Cast scene_populate(GameWorld *world);

/* With a UUID seed of 7: once populated, and then after 5000 moves with hooks from seed 1. */
#define SCENE_HASH 0x34180C850241B396U
#define SCENE_HASH_AFTER_PLAY 0x3D04FCA043953B87U

#define SCENE_UUID ((WeftUuid){{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}})

#endif
