#include "game.weft.h"
#include "testing.h"

int test_keys(void);
int test_places(void);

void game_badge_on_attach(UNUSED GameWorld *world, UNUSED WeftEntity entity, GameBadge *value)
{
    value->number |= 1;
}

GAME_SYSTEM(Drift, it)
{
    it.position->x += it.position->y * it.dt;
}

GAME_SYSTEM(Search, it)
{
    it.found->others = 0;
    GAME_EACH_NEAR (it.near_map, Near, other, it.position->x, it.position->y, 5)
        it.found->others++;
    it.found->nearest = game_near_nearest(it.near_map, it.position->x, it.position->y, 50, it.entity);
    it.found->on_tile = (int32_t)game_on_tile_count(it.on_tile_map, 1, 2);
    GAME_EACH_AT (it.on_tile_map, OnTile, wall, 1, 2)
        it.found->on_tile += 10 * wall.tile->y;
}

int main(void)
{
    return test_keys() + test_places();
}
