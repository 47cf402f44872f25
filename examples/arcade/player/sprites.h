/* What each shape looks like. */
#ifndef ARCADE_SPRITES_H
#define ARCADE_SPRITES_H

#include "neon.h"

typedef struct Sprites {
    Texture textures[ArcadeShape_Count];
} Sprites;

bool sprites_make(Sprites *sprites);
void sprites_draw(const Sprites *sprites, const ArcadeStamp *stamp);

#endif
