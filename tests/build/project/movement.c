#include "game.weft.h"

GAME_SYSTEM(Movement, it)
{
    it.position->x += it.velocity->x * it.dt;
}
