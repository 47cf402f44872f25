/* Groups, and a world whose pools are sized at compile time and lie in static memory. */
#include "game.weft.h"

#include <stdio.h>

/* Visits only those that are in both Enemies and Flying. */
GAME_SYSTEM(Flak, it)
{
    if (it.shield && it.shield->charge > 0)
        it.shield->charge--;
    else if (--it.health->hp == 0)
        game_entity_destroy(it.world, it.entity);
}

static void report(WeftStatus status, const char *message, void *user)
{
    (void)user;
    printf("%s: %s\n", weft_status_name(status), message);
}

static void take_census(const GameWorld *world)
{
    printf("%d entities, %d enemies, %d flying\n", (int)game_entity_count(world),
           (int)game_enemies_count(world), (int)game_flying_count(world));
}

int main(void)
{
    static unsigned char memory[GAME_WORLD_BYTES];
    WeftWorldDesc desc = {.memory = memory, .memory_size = sizeof memory, .on_error = report};
    GameWorld *world = game_world_create(&desc);

    game_grunt_spawn_many(world, NULL, 50, NULL);
    game_dove_spawn_many(world, NULL, 10, NULL);
    printf("room for %d bats\n", (int)game_bat_spawn_many(world, NULL, 1000, NULL));

    /* Shields have a smaller pool of their own. */
    GAME_EACH (world, Bat, it) {
        if (!game_shield_add(world, it.entity))
            break;
    }

    /* An entity joins and leaves groups at any time. */
    game_flying_add(world, game_grunt_first(world));
    take_census(world);

    game_update(world, 1);
    game_update(world, 1);
    take_census(world);

    /* The room that one type left serves any other. */
    game_dove_spawn_many(world, NULL, 38, NULL);
    take_census(world);
    game_world_destroy(world);
}
