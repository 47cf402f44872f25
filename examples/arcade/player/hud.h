/* The score, the gauges, the keys and the banners. */
#ifndef ARCADE_HUD_H
#define ARCADE_HUD_H

#include "screen.h"

void hud_draw(const Screen *screen, const ArcadeWorld *world);

#endif
