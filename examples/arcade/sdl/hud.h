/* The score, the gauges, the keys and the banners. */
#ifndef ARCADE_HUD_H
#define ARCADE_HUD_H

#include "screen.h"

/* What the world does not know. */
typedef struct Hud {
    bool paused;
    bool rewinding;
    float history;      /* how full it is, from 0 to 1 */
    const char *notice; /* or NULL */
} Hud;

void hud_draw(const Screen *screen, const ArcadeWorld *world, Hud hud);

#endif
