/* This machine's part in a game for two: as a player, as a spectator, or playing a replay. */
#ifndef ARCADE_MATCH_H
#define ARCADE_MATCH_H

#include "arcade.weft.h"
#include "options.h"

enum { RATE = 60 };

typedef struct Match {
    Line line; /* first, so that a Match serves as the `user` of line_send too */
    ArcadeWorld *world;
    WeftSession *session;
    uint32_t number;
    int dependants; /* those who need this machine: its spectators, and the host's guest */
    bool failed;    /* it was refused, or the worlds differ */
} Match;

/* The world has its scene open. Close the match after a failure too. */
bool match_open(Match *match, ArcadeWorld *world, const Options *options);
void match_close(Match *match);

/* Receives, and steps with the pad in Controls. False if it waits. */
bool match_step(Match *match);

#endif
