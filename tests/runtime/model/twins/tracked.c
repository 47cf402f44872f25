#include "tracked.weft.h"

#define game(name) tracked_##name
#define Game(name) Tracked##name
#define GAME(name) TRACKED_##name
#define SYSTEM TRACKED_SYSTEM
#define EACH TRACKED_EACH
#define EACH_CHANGE TRACKED_EACH_CHANGE
#define EACH_NEAR TRACKED_EACH_NEAR
#define set_score tracked_score_set
#define put_tile tracked_tiles_put
#define put_waypoint tracked_path_put

#include "game.inc"
