#include "game.weft.h"

static bool is_blocked(GameWorld *world, float x, float y)
{
    GAME_EACH (world, Wall, wall) {
        const GamePosition *corner = game_position_get(world, wall.entity);
        const GameSize *size = game_size_get(world, wall.entity);
        if (x > corner->x && x < corner->x + size->width && y > corner->y && y < corner->y + size->height)
            return true;
    }
    return x < 0 || x > GAME_WIDTH || y < 0 || y > GAME_HEIGHT;
}

/* Try another gravity while the game runs. */
GAME_SYSTEM(Move, it)
{
    const float gravity = 0;
    it.velocity->y += gravity * it.dt;
    if (is_blocked(it.world, it.position->x + it.velocity->x * it.dt, it.position->y))
        it.velocity->x = -it.velocity->x;
    if (is_blocked(it.world, it.position->x, it.position->y + it.velocity->y * it.dt))
        it.velocity->y = -it.velocity->y;
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}
