/* A player at the keyboard: the keys, pause, rewind, and quick save and load. */
#ifndef ARCADE_SESSION_H
#define ARCADE_SESSION_H

#include "history.h"
#include "hud.h"

typedef struct Session {
    ArcadeWorld *world;
    History history;
    Hud hud;
    bool autopilot;
    float notice_seconds;
    float rewind_seconds;
} Session;

/* Starts a game on autopilot, until the player steers. */
Session session_begin(ArcadeWorld *world);
void session_end(Session *session);

void session_press(Session *session, SDL_Keysym key);
void session_advance(Session *session, float seconds);

#endif
