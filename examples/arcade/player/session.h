/* A player at the keyboard: the keys, pause, rewind, and quick save and load. These are the parts of an
 * ArcadeWorld_Program that all platforms share. */
#ifndef ARCADE_SESSION_H
#define ARCADE_SESSION_H

#include "arcade.weft.h"
#include "display.h"

/* Opens the scene: at the start, and after each hot reload. */
void session_bind(ArcadeWorld *world);

/* Starts a game on autopilot, until the player steers. False if there is no scene. */
bool session_start(ArcadeWorld *world);

/* Plays and draws one frame. False once the player quits. */
bool session_frame(ArcadeWorld *world);

/* Takes a key that flies the ship, and those that are held, into Controls. Any other does nothing. */
void session_fly(ArcadeWorld *world, Key pressed);

/* Shows capitals and digits for two seconds. */
void session_announce(ArcadeSession *session, const char *notice);

/* Only draws. False if the textures cannot be made. */
bool session_draw(ArcadeWorld *world);

void session_stop(ArcadeWorld *world);

#endif
