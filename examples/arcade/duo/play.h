/* The two loops that play a match. Each is false on failure. */
#ifndef ARCADE_PLAY_H
#define ARCADE_PLAY_H

#include "match.h"

/* Until the player quits. */
bool play_in_window(Match *match);

/* With made-up input, up to that frame. It prints figures, and writes a screenshot. */
bool play_unattended(Match *match, uint32_t frames);

#endif
