#include "systems.h"

void (*meddle)(GameWorld *world);

GAME_SYSTEM(Weigh, it)
{
    it.mass->grams++;
}
GAME_SYSTEM(Stack, it)
{
}
GAME_SYSTEM(Hear, it)
{
}
GAME_SYSTEM(Idle, it)
{
}

GAME_SYSTEM(Meddle, it)
{
    if (meddle)
        meddle(it.world);
}

GAME_SYSTEM(Twirl, it)
{
    witness_visit();
    it.spin->turns++;
}

void populate(GameWorld *world, int masses, int spins)
{
    for (int i = 0; i < masses; i++)
        game_mass_add(world, game_entity_create(world));
    for (int i = 0; i < spins; i++)
        game_spin_add(world, game_entity_create(world));
}

static void do_nothing(GameWorld *world, WeftEntity entity, float dt, void *user)
{
    (void)world;
    (void)entity;
    (void)dt;
    (void)user;
}

WeftSystemId make_system(GameWorld *world, const char *name)
{
    GameSystemDesc desc = {
        .phase = GAME_PHASE_LATE, .family = GAME_FAMILY_MASS, .process = do_nothing, .name = name};
    return game_system_create(world, &desc);
}
