/* What is decided at run time: entities by UUID, components by name, listeners, and new systems. */
#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Movement, it)
{
    it.position->x += it.velocity->x * it.dt;
}

static void mover_added(GameWorld *world, WeftEntity entity, void *user)
{
    char uuid[WEFT_UUID_TEXT_SIZE];
    printf("%s: %s moves\n", (const char *)user, weft_uuid_format(game_entity_uuid(world, entity), uuid));
}

static void mover_removed(GameWorld *world, WeftEntity entity, void *user)
{
    /* The entity may be dead by now, but what it had can still be read. */
    printf("%s: stopped at %g\n", (const char *)user, game_position_get(world, entity)->x);
}

/* One function serves any number of systems, each with its own state. */
typedef struct Camera {
    const char *name;
    GamePosition_Map *positions;
} Camera;

static void watch(GameWorld *world, WeftEntity entity, float dt, void *user)
{
    (void)world;
    (void)dt;
    const Camera *camera = user;
    printf("%s camera sees %g\n", camera->name, game_position_at(camera->positions, entity)->x);
}

/* Knows nothing of the schema, like a console or a script. */
static void inspect(WeftManager *manager, WeftEntity entity)
{
    const WeftType *type = weft_component_type(manager, weft_component_find(manager, "Position"));
    for (size_t field = 0; field < type->field_count; field++)
        printf("Position has the field %s\n", type->fields[field].name);
    char text[128];
    weft_entity_format(manager, entity, text, sizeof text);
    printf("%s\n", text);
}

int main(void)
{
    /* A UUID needs no world. weft_uuid_new() makes a random one. */
    WeftUuid name;
    weft_uuid_parse("7b1e6c52-0d3a-4f8e-9a47-5c2b8e1f6d90", &name);

    GameWorld *world = game_world_create(NULL);
    GameListener listener = {.added = mover_added, .removed = mover_removed, .user = "radar"};
    game_movers_listen(world, &listener);

    WeftEntity ship = game_entity_add(world, name);
    game_position_add(world, ship);
    game_velocity_set(world, ship, (GameVelocity){10});

    Camera front = {"front", game_position_map(world)};
    Camera rear = {"rear", game_position_map(world)};
    GameSystemDesc desc = {.family = GAME_FAMILY_MOVERS, .process = watch, .user = &front};
    WeftSystemId front_system = game_system_create(world, &desc);
    desc.user = &rear;
    WeftSystemId rear_system = game_system_create(world, &desc);
    game_update(world, 1);

    /* Now the rear camera looks before the ship moves. */
    game_system_remove(world, front_system);
    game_system_set_priority(world, rear_system, 1);
    game_update(world, 1);

    inspect(game_world_manager(world), ship);

    game_entity_destroy(world, game_entity_find(world, name));
    ship = game_entity_add(world, name);
    printf("added again, it has %s position\n", game_position_has(world, ship) ? "a" : "no");
    game_world_destroy(world);
}
