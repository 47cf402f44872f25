/* What each shape looks like. */
#ifndef ARCADE_SPRITES_H
#define ARCADE_SPRITES_H

#include "neon.h"

/* The renderer owns the textures. */
typedef struct Sprites {
    SDL_Renderer *renderer;
    SDL_Texture *textures[ArcadeShape_Count];
} Sprites;

bool sprites_make(Sprites *sprites, SDL_Renderer *renderer);
void sprites_draw(const Sprites *sprites, const ArcadeStamp *stamp);

#endif
