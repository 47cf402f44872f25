/* Clones a ship with its turret, streams the clone out and in again, and edits it as a console would. */
#include "game.weft.h"

#include <stdio.h>

static void show(GameWorld *world, const char *title, WeftEntity root)
{
    WeftEntity tree[8];
    char line[128];
    puts(title);
    for (size_t i = 0, count = game_entity_tree(world, root, tree, 8); i < count && i < 8; i++) {
        weft_entity_format(game_world_manager(world), tree[i], line, sizeof line);
        printf("  %s\n", line);
    }
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    WeftEntity player = game_entity_create(world);
    WeftEntity ship = game_entity_create(world);
    WeftEntity turret = game_entity_create(world);
    game_health_add(world, ship);
    game_aim_set(world, turret, (GameAim){player});
    game_child_of_link(world, turret, ship);

    WeftEntity copy = game_entity_clone(world, ship);
    show(world, "The ship", ship);
    show(world, "Its clone", copy);

    WeftEntity tree[8];
    WeftBuffer away = {0};
    WeftUuid uuid = game_entity_uuid(world, copy);
    size_t count = game_entity_tree(world, copy, tree, 8);
    if (game_world_save_entities(world, tree, count, &away) == WEFT_OK)
        game_entity_destroy(world, copy);
    printf("While it is away there are %d entities\n", (int)game_entity_count(world));

    game_world_merge(world, away.data, away.size, &(GameWorld_MergeDesc){.keep_uuids = true});
    game_buffer_release(world, &away);
    copy = game_entity_find(world, uuid);
    show(world, "Back again", copy);

    weft_entity_parse(game_world_manager(world), copy, "Health{points: 6} Frozen");
    show(world, "Edited", copy);
    game_world_destroy(world);
}
