#include "game.weft.h"

GAME_SYSTEM(Move, it)
{
    it.position->x += 1;
}

/* On x86 a long double is rounded by the x87 unit. Slow, so that workers take part. */
GAME_SYSTEM(Divide, it)
{
    volatile long double value = 0;
    for (int i = 0; i < 1000; i++)
        value = (long double)it.third->value / 3;
    it.third->value = (double)value;
}

void game_position_on_attach(GameWorld *world, WeftEntity entity, GamePosition *value)
{
    value->x += game_entity_alive(world, entity) ? 10 : 0;
}

bool game_ball_on_create(GameWorld *world, WeftEntity entity, const GameBall *values)
{
    return game_entity_alive(world, entity) && values;
}

void game_ball_on_update(GameWorld *world, WeftEntity entity, float dt)
{
    game_position_get(world, entity)->x += dt;
}

#if defined(MARKED) && defined(_WIN32)
__declspec(dllexport)
#elif defined(MARKED)
__attribute__((visibility("default")))
#endif
    int rules_version(void)
{
    return 7;
}
