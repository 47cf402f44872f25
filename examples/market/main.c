/* A market whose square comes from Tiled, and whose prices come from a spreadsheet. See docs/guide/maps.md.
 * It takes the commands look, draw, save and load, as arguments or else typed. Leave it running under
 * `weft watch`, edit items.csv or square.tmx, and look again. */
#include "draw.h"

#include <stdio.h>
#include <string.h>
#include <weft/scene.h>

static void refresh(GameWorld *world)
{
    WeftManager *manager = game_world_manager(world);
    if (weft_scene_changed(manager, "rules.scene"))
        weft_tables_load(manager, "rules.scene");
    if (!weft_scene_changed(manager, "square.scene"))
        return;
    WeftScene *scene = weft_scene_open(manager, "square.scene");
    if (scene && weft_tables_load(manager, "square.scene") == WEFT_OK) {
        game_entity_destroy_all(world, GAME_FAMILY_VISIBLE);
        weft_scene_place(scene);
    }
    weft_scene_close(scene);
}

static void look(GameWorld *world)
{
    GAME_EACH (world, ForSale, it) {
        const GameItem *item = game_item_row(world, it.stock->item);
        if (item) {
            printf("At %d, %d: %d x %s for %d\n", (int)it.position->x, (int)it.position->y,
                   (int)it.stock->count, item->title, (int)item->price);
        }
    }
}

static bool draw(GameWorld *world, const GameMap *map)
{
    Canvas canvas;
    bool opened = canvas_open(&canvas, map);
    if (opened)
        canvas_draw(&canvas, world);
    bool written = opened && canvas_write(&canvas, "square.ppm");
    canvas_close(&canvas);
    return written;
}

static bool obey(GameWorld *world, const char *command)
{
    refresh(world);
    const GameMap *map = game_map_row(world, game_map_find(world, "square"));
    if (!map)
        return false;
    if (strcmp(command, "draw") == 0)
        return draw(world, map);
    if (strcmp(command, "save") == 0)
        return game_world_save(world, "market.save") == WEFT_OK;
    if (strcmp(command, "load") == 0)
        return game_world_load(world, "market.save") == WEFT_OK;
    if (strcmp(command, "look") != 0)
        return false;
    look(world);
    return true;
}

int main(int argc, char **argv)
{
    GameWorld *world = game_world_create(NULL);
    bool done = true;
    for (int i = 1; i < argc && done; i++)
        done = obey(world, argv[i]);
    for (char word[16]; argc == 1 && scanf("%15s", word) == 1;) {
        printf("%s: %s\n", word, obey(world, word) ? "done" : "failed");
        (void)fflush(stdout);
    }
    game_world_destroy(world);
    return !done;
}
