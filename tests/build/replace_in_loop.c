/* Clears, restores and loads a world in the third turn of a loop, and prints what the loop visits. */
#include "game.weft.h"

#include <stdio.h>

typedef enum Deed { CLEAR, RESTORE, LOAD, DEEDS } Deed;

static void add_positions(GameWorld *world, int count, float first)
{
    for (int i = 0; i < count; i++)
        game_position_set(world, game_entity_create(world), (GamePosition){first + (float)i});
}

static void visit_all(Deed deed)
{
    GameWorld *world = game_world_create_bare(NULL);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    add_positions(world, 5, 0);
    game_snapshot_take(world, snapshot);
    game_world_save_memory(world, &save);
    GAME_EACH (world, Position, it) {
        it.position->x += 10;
    }
    add_positions(world, 200, 15);

    GAME_EACH (world, Position, it) {
        printf("%g ", (double)it.position->x);
        if (it.position->x != 12)
            continue;
        if (deed == CLEAR)
            game_world_clear(world);
        else if (deed == RESTORE)
            game_snapshot_restore(world, snapshot);
        else
            game_world_load_memory(world, save.data, save.size);
    }
    printf("of %zu\n", game_entity_count(world));

    game_buffer_release(world, &save);
    game_snapshot_destroy(snapshot);
    game_world_destroy(world);
}

int main(void)
{
    for (Deed deed = CLEAR; deed < DEEDS; deed++)
        visit_all(deed);
    return 0;
}
