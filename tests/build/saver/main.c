/* saver play|load SEED FILE: plays a random game and saves it, or loads that save. Then it goes on playing,
 * and prints the hashes and UUIDs. It is built against each release too, so it may use only what 1.0.0 has.
 */
#include "game.weft.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

GAME_SYSTEM(Drift, it)
{
    it.position->x += it.dt;
}

GAME_SYSTEM(Summon, it)
{
    game_likes_defer_link(it.commands, game_rock_defer_spawn(it.commands, NULL), it.entity);
}

GAME_SYSTEM(Tally, it)
{
    it.dice->trail = it.dice->trail * 31 + it.hit->victim;
}

GAME_SYSTEM(Visit, it)
{
    it.dice->trail = it.dice->trail * 31 + it.entity;
}

static uint32_t roll(GameWorld *world, size_t sides)
{
    GameDice *dice = game_dice_get(world);
    dice->state = dice->state * 6364136223846793005U + 1;
    return (uint32_t)((dice->state >> 33) % sides);
}

static WeftEntity pick(GameWorld *world)
{
    uint32_t left = roll(world, game_position_count(world) + 1);
    GAME_EACH (world, Position, it) {
        if (left-- == 0)
            return it.entity;
    }
    return WEFT_NO_ENTITY;
}

static void act(GameWorld *world)
{
    WeftEntity a = pick(world);
    WeftEntity b = pick(world);
    uint32_t choice = roll(world, 12);
    uint8_t number = (uint8_t)roll(world, 256);
    if (choice < 3)
        game_rock_spawn(world, &(GameRock){{number, -0.1}});
    else if (choice == 3)
        game_knight_spawn(world, &(GameKnight){.name = {"Bedivere", GAME_MOOD_ANGRY, {a, b}, number}});
    else if (choice == 4)
        game_position_add(world, game_entity_add(world, (WeftUuid){{1, number}}));
    else if (choice == 5)
        game_entity_destroy(world, a);
    else if (choice == 6 && a > b)
        game_child_of_link(world, a, b);
    else if (choice == 7)
        game_likes_link(world, a, b);
    else if (choice == 8)
        game_asleep_add(world, a);
    else if (choice == 9)
        game_hit_emit(world, (GameHit){a});
    else if (choice == 10)
        game_system_set_priority(world, GAME_SYSTEM_VISIT, number - 128);
}

static void play(GameWorld *world, int frames)
{
    while (frames--) {
        game_update(world, 3.0F / 32);
        for (int i = 0; i < 20; i++)
            act(world);
    }
}

static void report(GameWorld *world)
{
    printf("%" PRIx64 "\n", game_world_hash(world));
    GAME_EACH (world, Position, it) {
        char text[WEFT_UUID_TEXT_SIZE];
        puts(weft_uuid_format(game_entity_uuid(world, it.entity), text));
    }
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    uint64_t seed = strtoul(argv[2], NULL, 10);
    GameWorld *world = game_world_create(&(WeftWorldDesc){.uuid_seed = seed});
    bool loading = strcmp(argv[1], "load") == 0;
    game_dice_get(world)->state = seed;
    play(world, loading ? 0 : 50);
    if ((loading ? game_world_load : game_world_save)(world, argv[3]) != WEFT_OK)
        return 1;
    report(world);
    play(world, 20);
    report(world);
    game_world_destroy(world);
}
