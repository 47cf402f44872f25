#include "untracked.weft.h"

#define game(name) untracked_##name
#define Game(name) Untracked##name
#define GAME(name) UNTRACKED_##name
#define SYSTEM UNTRACKED_SYSTEM
#define EACH UNTRACKED_EACH
#define EACH_CHANGE UNTRACKED_EACH_CHANGE
#define EACH_NEAR UNTRACKED_EACH_NEAR

static void set_score(UntrackedWorld *world, UntrackedScore score)
{
    *untracked_score_get(world) = score;
}

static void put_tile(UntrackedWorld *world, size_t index, uint16_t tile)
{
    untracked_tiles_get(world)->items[index] = tile;
}

static void put_waypoint(UntrackedWorld *world, WeftEntity entity, size_t index, WeftEntity waypoint)
{
    untracked_path_get(world, entity)->items[index] = waypoint;
}

#include "game.inc"
