#include "game.weft.h"

GAME_SYSTEM(Heal, it)
{
    it.health->hp += 1;
}
