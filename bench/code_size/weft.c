/* The least that a game does. Its size, less that of empty.c, is what Weft adds to a program. */
#include "game.weft.h"

GAME_SYSTEM(Move, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;
    WeftEntity ship = game_mover_spawn(world, &(GameMover){.velocity = {3, 4}});
    game_update(world, 1);
    bool moved = game_position_get(world, ship)->x > 0;
    game_entity_destroy(world, ship);
    game_world_destroy(world);
    return !moved;
}
