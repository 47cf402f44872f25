#ifndef RULES_H
#define RULES_H

#include "game.weft.h"

/* What is no part of the state. */
typedef struct Outside {
    uint32_t runs;
    uint32_t bangs;
    uint32_t draws;
    uint32_t cheat_at; /* a frame, if not 0 */
} Outside;

extern Outside outside;

/* manual.c */
bool record_match(GameWorld *world);
bool match_agrees(GameWorld *world);

#endif
