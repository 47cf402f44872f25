#include "tracked.weft.h"

#define GAME(name) TRACKED_##name
#define Game(name) Tracked##name
#define game(name) tracked_##name
#define LIBRARY standing_tracked
#define PUT_TILE tracked_tiles_put

#include "forest.h"
