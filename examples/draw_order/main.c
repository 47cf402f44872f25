/* Sprites are drawn layer by layer, and within a layer from the back (high y) to the front. */
#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Walk, it)
{
    it.position->y += it.velocity->y * it.dt;
}

/* Nothing asks for a sort: each run finds the keys that changed, however they were written. */
GAME_SYSTEM(Draw, it)
{
    printf(" %s", it.sprite->name);
}

static WeftEntity place(GameWorld *world, float y, GameSprite sprite)
{
    WeftEntity entity = game_entity_create(world);
    game_position_set(world, entity, (GamePosition){y});
    game_sprite_set(world, entity, sprite);
    return entity;
}

static void frame(GameWorld *world, const char *caption)
{
    printf("%-28s", caption);
    game_update(world, 1);
    printf("\n");
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;
    WeftEntity cloud = place(world, 9, (GameSprite){GAME_LAYER_SKY, "cloud"});
    WeftEntity hero = place(world, 1, (GameSprite){GAME_LAYER_ACTORS, "hero"});
    place(world, 3, (GameSprite){GAME_LAYER_ACTORS, "oak"});
    place(world, 3, (GameSprite){GAME_LAYER_ACTORS, "elm"});
    place(world, 0, (GameSprite){GAME_LAYER_GROUND, "grass"});
    frame(world, "In front of the trees:");

    game_velocity_set(world, hero, (GameVelocity){4});
    frame(world, "Behind them:");

    game_sprite_get(world, hero)->layer = GAME_LAYER_SKY;
    game_velocity_remove(world, hero);
    frame(world, "In the air:");

    game_hidden_add(world, cloud);
    place(world, 20, (GameSprite){GAME_LAYER_SKY, "sun"});
    frame(world, "The sky clears:");

    game_world_destroy(world);
    return 0;
}
