/* Components by type and by name, as a console or a script would reach them. */
#include "game.weft.h"

#include <stdio.h>

/* A component learns its entity when it is assigned. */
void game_mob_on_attach(GameWorld *world, WeftEntity entity, GameMob *value)
{
    (void)world;
    value->self = entity;
}

static void greet(GameMob_Row row, void *world)
{
    GameHealth health = game_health_get_or(world, row.mob->self, (GameHealth){.hp = 1});
    printf("%s has %d hp\n", row.mob->name, health.hp);
}

static void step_right(GameWorld *world, WeftEntity entity, float dt, void *user)
{
    (void)dt;
    (void)user;
    game_position_get(world, entity)->x += 1;
}

/* Knows nothing of the schema. */
static void inspect(WeftManager *manager, WeftEntity entity)
{
    WeftComponentId ids[8];
    size_t count = weft_entity_components(manager, entity, ids, 8);
    for (size_t i = 0; i < count && i < 8; i++) {
        const WeftType *type = weft_component_type(manager, ids[i]);
        printf("%s:", weft_component_name(manager, ids[i]));
        for (size_t field = 0; type && field < type->field_count; field++)
            printf(" %s", type->fields[field].name);
        printf("\n");
    }
    char text[128];
    weft_entity_format(manager, entity, text, sizeof text);
    printf("%s\n", text);
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    WeftManager *manager = game_world_manager(world);
    WeftComponentId position = weft_component_find(manager, "Position");

    WeftEntity orc = game_entity_create(world);
    game_mob_set(world, orc, (GameMob){.name = "orc"});
    game_position_set(world, orc, (GamePosition){.x = 42});

    WeftEntity troll = weft_entity_create(manager);
    weft_component_set(manager, troll, weft_component_find(manager, "mob"), &(GameMob){.name = "troll"});
    weft_component_set(manager, troll, position, &(GamePosition){.x = 44});
    game_health_set(world, troll, (GameHealth){.hp = 30});
    game_mob_each(world, greet, world);

    game_system_create(world, &(GameSystemDesc){.family = position, .process = step_right});
    const GamePosition *place = weft_component_get(manager, orc, position);
    printf("%d\n", place->x);
    game_update(world, 1);
    printf("%d\n", place->x);

    inspect(manager, troll);
    game_world_destroy(world);
}
