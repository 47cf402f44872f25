#include "fixture.h"

WeftUuid uuid_on_create;

bool game_orc_on_create(GameWorld *own, WeftEntity entity, const GameOrc *values)
{
    uuid_on_create = game_entity_uuid(own, entity);
    return !values->args.refuse;
}

GAME_SYSTEM(Damage, it)
{
    it.score->points += it.hit->damage;
}

GAME_SYSTEM(Flinch, it)
{
}

GAME_SYSTEM(Paint, it)
{
    probe_note(game_world_user(it.world), "paint");
}

int main(void)
{
    return test_commands() + test_entities() + test_readers() + test_state_tables() + test_systems() +
               test_whole_world() !=
           0;
}
