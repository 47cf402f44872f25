/* Compiled as C++ wherever there is a compiler for it. */
#include "game.weft.h"

GAME_SYSTEM(Gravity, it)
{
    it.velocity->y -= it.gravity->pull * it.dt;
}
