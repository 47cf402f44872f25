#include "game.weft.h"

GAME_SYSTEM(Fire, it)
{
    if (it.input->key != 'w')
        return;
    GameBullet bullet = game_bullet_default();
    bullet.position = *it.position;
    game_bullet_spawn(it.world, &bullet);
}

GAME_SYSTEM(Fly, it)
{
    it.position->y--;
}

GAME_SYSTEM(Leave, it)
{
    if (it.position->y < 0)
        game_entity_destroy(it.world, it.entity);
}
