#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Descend, it)
{
    const GamePosition *ship = game_position_get(it.world, game_ship_first(it.world));
    if (!ship || ++it.position->y >= ship->y) {
        puts("They have landed.");
        it.round->over = true;
    }
}

GAME_SYSTEM(Invade, it)
{
    if (it.wave->waiting == 0)
        return;
    GameAlien alien = game_alien_default();
    alien.position.x = 2 + 3 * --it.wave->waiting;
    game_alien_spawn(it.world, &alien);
}
