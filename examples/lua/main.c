/* A small game that runs a mod. Only this file knows the schema: binding/ needs <weft/reflect.h> alone. */
#include "binding/script.h"
#include "game.weft.h"

#include <stdio.h>
#include <string.h>

GAME_SYSTEM(Attack, it)
{
    game_hit_emit(it.world, (GameHit){.victim = game_monster_first(it.world), .damage = 4});
}

GAME_SYSTEM(Damage, it)
{
    GameHealth *health = game_health_get(it.world, it.hit->victim);
    if (health)
        health->points -= it.hit->damage;
}

/* Leaves out the script's folder. */
static void report(const char *message)
{
    const char *file = strstr(message, "mod.lua");
    printf("error: %s\n", file ? file : message);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        printf("usage: %s mod.lua mod.scene\n", argv[0]);
        return 2;
    }
    GameWorld *world = game_world_create(NULL);
    Script *script = world ? script_open(game_world_manager(world), report) : NULL;
    if (!script)
        return 1;
    GameMonster troll = game_monster_default();
    troll.name = (GameName){"troll"};
    game_troll_add(world, game_monster_spawn(world, &troll));

    script_run(script, argv[1], argv[2]);
    for (int frame = 1; frame <= 4; frame++) {
        printf("frame %d\n", frame);
        game_update(world, 1);
    }
    GAME_EACH (world, Name, it) {
        printf("left: %s\n", it.name->text);
    }
    script_close(script);
    game_world_destroy(world);
    return 0;
}
