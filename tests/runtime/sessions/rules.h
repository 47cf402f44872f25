/* A small game, which notes what each frame saw. */
#ifndef RULES_H
#define RULES_H

#include "game.weft.h"

#include <setjmp.h>

enum { PLAYERS = 8, MOST_FRAMES = 2400 };

typedef struct FrameNote {
    GamePlayers players;
    uint64_t hash;
    uint8_t bangs[PLAYERS]; /* that local systems have heard */
    uint8_t flashes[PLAYERS];
} FrameNote;

typedef struct Notes {
    FrameNote frames[MOST_FRAMES]; /* of the last run of each */
    uint32_t runs;
    uint32_t draws;
    uint32_t cheat_at; /* in this frame, if not 0, ships get `cheat`, which is no part of the state */
    uint32_t cheat;
    jmp_buf *jump; /* where that run of a frame leaves to */
    uint32_t jump_at;
} Notes;

/* The program defines this. NULL: nothing is noted. */
Notes *notes_of(GameWorld *world);

bool spawn_ships(GameWorld *world);

#endif
