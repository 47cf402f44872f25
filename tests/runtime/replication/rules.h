/* The game that the tests and the fuzzer play. Its systems note what they see. */
#ifndef REPLICATION_RULES_H
#define REPLICATION_RULES_H

#include "game.weft.h"

enum { PLAYERS = 4, SERVER = PLAYERS, MOST_CHATS = 4096 };

/* No whole number of steps, so that rounding shows. */
#define STRIDE 0.0137F

/* Numbers that should come as 1, 2, 3 and so on. */
typedef struct Series {
    uint32_t last;
    uint32_t faults;
} Series;

typedef struct Notes {
    Series inputs[PLAYERS];
    uint32_t missing[PLAYERS]; /* frames with no input, after the first that had one */
    WeftEntity aim[PLAYERS];
    Series buys[PLAYERS];
    WeftEntity bought[PLAYERS];
    Series chats;
    uint32_t chat_about[MOST_CHATS]; /* by serial: the number of that entity, or 0 */
    uint32_t whispers;
    uint32_t flashes;
    Series clicks;
    uint32_t frames;
    uint32_t draws;
    uint32_t strangers; /* visits of Walk to another's entity than `local`'s */
    uint32_t local;
    uint32_t invalid; /* values that their types do not allow */
    uint32_t to_buy;  /* Draw emits a Buy with this serial */
} Notes;

/* The program defines it. */
Notes *notes_of(GameWorld *world);

/* 0 for an entity that has none, or is none. */
uint32_t number_of(const GameWorld *world, WeftEntity entity);
WeftEntity entity_numbered(GameWorld *world, uint32_t number);

WeftEntity spawn_hero(GameWorld *world, uint32_t number, uint32_t player);
WeftEntity spawn_crate(GameWorld *world, uint32_t number, float x);

#endif
