#include "untracked.weft.h"

#define GAME(name) UNTRACKED_##name
#define Game(name) Untracked##name
#define game(name) untracked_##name
#define LIBRARY standing_untracked
#define PUT_TILE(world, index, value) (untracked_tiles_get(world)->items[index] = (value))

#include "forest.h"
