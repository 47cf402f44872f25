/* Makes white, glowing textures out of line drawings. They are tinted as they are drawn. */
#ifndef ARCADE_NEON_H
#define ARCADE_NEON_H

#include "display.h"
#include "vec2.h"

/* Lines run through points on a grid: each two digits are an x and a y, and a space lifts the pen. So
 * "000646" is an L. Lengths are in grid units. */
typedef struct Drawing {
    const char *lines;
    float width;  /* of a line */
    float halo;   /* how far the glow reaches from a line */
    float radius; /* if not 0, the lines stand for everything at this distance from them */
    bool solid;   /* it hides what is behind its first, closed line */
} Drawing;

/* A square texture of `pixels` a side, which shows the grid from `centre` out to `reach` each way. */
Texture neon_texture(const Drawing *drawing, Vec2 centre, float reach, int pixels, Blend blend);

#endif
