/* The game itself, which knows nothing of peers. It counts in integers, so every platform agrees. */
#include "rules.h"

enum { WIDTH = 40 };

GAME_SYSTEM(Steer, it)
{
    GamePad pad = it.players->input[it.owner->player];
    it.position->x += pad.move;
    if (pad.fire) {
        GameBullet bullet = {*it.position, {it.owner->player ? -1 : 1}, {it.entity}};
        game_bullet_spawn(it.world, &bullet);
    }
}

GAME_SYSTEM(Fly, it)
{
    it.position->x += it.velocity->x;
    bool spent = it.position->x < -WIDTH || it.position->x > WIDTH;
    GAME_EACH (it.world, Ship, ship) {
        if (ship.entity != it.shot->owner && ship.position->x == it.position->x) {
            ship.pilot->hits++;
            spent = true;
        }
    }
    if (spent)
        game_entity_destroy(it.world, it.entity);
}

GameWorld *start_match(void)
{
    GameWorld *world = game_world_create(NULL);
    for (uint8_t player = 0; world && player < 2; player++)
        game_ship_spawn(world, &(GameShip){{player ? 15 : -15}, {0}, {player}});
    return world;
}
