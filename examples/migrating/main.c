/* What differs most for someone who comes from another entity component system. */
#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Burn, it)
{
    it.health->points -= 7 - it.health->armour;
    if (it.health->points <= 0) {
        game_entity_destroy(it.world, it.entity);
        printf("burnt out, alive: %d\n", game_entity_alive(it.world, it.entity));
    }
}

static void caught_fire(GameWorld *world, WeftEntity entity, void *user)
{
    (void)user;
    printf("caught fire with %d points\n", (int)game_health_get(world, entity)->points);
}

static void keep_a_pointer(GameWorld *world, WeftEntity tree)
{
    GamePosition *position = game_position_set(world, tree, (GamePosition){.x = 3, .y = 4});
    game_burning_add(world, tree);
    for (int i = 0; i < 1000; i++)
        game_position_add(world, game_entity_create(world));
    printf("same address: %d\n", position == game_position_get(world, tree));
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;

    game_alight_listen(world, &(GameListener){.added = caught_fire});

    WeftEntity tree = game_entity_create(world);
    GameHealth health = game_health_default();
    health.points = 8; /* (GameHealth){.points = 8} would have no armour */
    game_health_set(world, tree, health);
    keep_a_pointer(world, tree);

    game_update(world, 1);
    printf("%d points left\n", (int)game_health_get(world, tree)->points);
    game_update(world, 1);

    if (!game_health_add(world, tree))
        puts("a dead entity takes no component");

    game_world_destroy(world);
    return 0;
}
