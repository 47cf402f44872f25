#include "game.weft.h"

GAME_SYSTEM(Decay, it)
{
    it.health->points -= 1;
}
