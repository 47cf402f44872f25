/* Draws the world: the floor, the stars and all that has a Look. */
#ifndef ARCADE_SCREEN_H
#define ARCADE_SCREEN_H

#include "font.h"
#include "sprites.h"

typedef struct Screen {
    Sprites sprites;
    Font fine, medium, large;
} Screen;

/* Makes its textures, in place of all that the display has. */
bool screen_make(Screen *screen);

/* Runs the Draw phase, and shows the result over the backdrop. */
void screen_draw_world(const Screen *screen, ArcadeWorld *world);

#endif
