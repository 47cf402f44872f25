#include "game.weft.h"

GAME_SYSTEM(Move, it)
{
    it.position->x += 1;
}
