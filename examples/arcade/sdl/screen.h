/* Draws a frame with any SDL renderer. */
#ifndef ARCADE_SCREEN_H
#define ARCADE_SCREEN_H

#include "font.h"
#include "sprites.h"

typedef struct Screen {
    SDL_Renderer *renderer;
    Sprites sprites;
    Font fine, medium, large;
} Screen;

/* Returns false if the renderer is NULL or fails; SDL_GetError says why. */
bool screen_open(Screen *screen, SDL_Renderer *renderer);

void screen_fill(const Screen *screen, SDL_FRect area, SDL_Color colour);

/* Runs the Draw phase, and shows the result over the backdrop. */
void screen_draw_world(const Screen *screen, ArcadeWorld *world);

#endif
