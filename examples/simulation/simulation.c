#include "simulation.h"

ACTORS_SYSTEM(Movement, it)
{
    apply_movement(it.position, it.velocity, it.dt);
}

ACTORS_SYSTEM(Data, it)
{
    apply_data(it.data, it.dt);
}

ACTORS_SYSTEM(Steering, it)
{
    apply_steering(it.velocity, it.data, it.position);
}

ACTORS_SYSTEM(Health, it)
{
    apply_health(it.health);
}

ACTORS_SYSTEM(Damage, it)
{
    apply_damage(it.health, it.damage);
}

ACTORS_SYSTEM(Sprite, it)
{
    apply_sprite(it.sprite, it.player, it.health);
}

ACTORS_SYSTEM(Render, it)
{
    apply_render(it.screen, it.position, it.sprite);
}

static WeftEntity spawn(ActorsWorld *world, uint32_t index)
{
    ActorsActor actor = actors_actor_default();
    roll_entity(&actor, index);
    if (is_actor(index))
        return actors_actor_spawn(world, &actor);
    ActorsDrifter drifter = {.position = actor.position, .velocity = actor.velocity, .data = actor.data};
    return actors_drifter_spawn(world, &drifter);
}

ActorsWorld *simulation_create(uint32_t count)
{
    ActorsWorld *world = actors_world_create(NULL);
    if (!world)
        return NULL;
    for (uint32_t index = 0; index < count; index++) {
        WeftEntity entity = spawn(world, index);
        if (entity == WEFT_NO_ENTITY) {
            actors_world_destroy(world);
            return NULL;
        }
        if (loses_velocity(index))
            actors_velocity_remove(world, entity);
        if (loses_data(index))
            actors_data_remove(world, entity);
    }
    return world;
}

uint64_t simulation_checksum(ActorsWorld *world)
{
    uint64_t sum = 0;
    ACTORS_EACH (world, Position, it) {
        ActorsComponents held = actors_entity_components(world, it.entity);
        sum += entity_digest(it.position, held.velocity, held.data, held.health, held.sprite);
    }
    return sum;
}
