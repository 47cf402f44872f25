/* A village with no window. Run it, and then `weft inspect`.
 *
 *   inspector [ENTITIES [FRAMES [SAVE]]]    with FRAMES it stops after so many, and may then write a save */
#include "game.weft.h"
#include "village.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weft/inspector.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#endif

static void wait_for_next_frame(void)
{
#ifdef _WIN32
    Sleep(16);
#else
    poll(NULL, 0, 16);
#endif
}

/* The page can spawn the prefabs of any scene that is open. */
static WeftScene *open_scene_beside(GameWorld *world, const char *program)
{
    char path[1024];
    int length = (int)strlen(program);
    while (length && !strchr("/\\", program[length - 1]))
        length--;
    (void)snprintf(path, sizeof path, "%.*sprefabs.scene", length, program);
    return weft_scene_open(game_world_manager(world), path);
}

int main(int argc, char **argv)
{
    size_t entities = argc > 1 ? strtoul(argv[1], NULL, 10) : 1000;
    unsigned long frames = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    GameWorld *world = game_world_create(NULL);
    if (!world || !village_build(world, entities))
        return 1;
    WeftScene *prefabs = open_scene_beside(world, argv[0]);

    if (!weft_inspector_start(game_world_manager(world), NULL))
        return 1;

    printf("The village has %lu entities. Run `weft inspect` to see them.\n",
           (unsigned long)game_entity_count(world));
    (void)fflush(stdout);
    for (unsigned long frame = 0; !frames || frame < frames; frame++) {
        game_update(world, 1.0F / 60);
        wait_for_next_frame();
    }
    bool ok = argc <= 3 || game_world_save(world, argv[3]) == WEFT_OK;
    weft_scene_close(prefabs);
    game_world_destroy(world);
    return !ok;
}
