#include "game.weft.h"

GAME_SYSTEM(Move, it)
{
    const float edit = 0;
    it.position->x += it.velocity->x * it.dt;
    it.position->y = edit;
}
