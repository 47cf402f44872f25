/* Plays a replay under the inspector, until it is stopped.
 *
 *   inspector_viewer TABLES REPLAY */
#include "../replays/rules.h"

#include <weft/inspector.h>
#include <weft/scene.h>

int main(int argc, char **argv)
{
    GameWorld *world = game_world_create(NULL);
    WeftManager *manager = game_world_manager(world);
    if (argc != 3 || weft_tables_load(manager, argv[1]) != WEFT_OK || !weft_inspector_start(manager, NULL))
        return 1;
    WeftSession *replay = game_replay_open(world, argv[2]);
    if (!replay)
        return 1;
    for (;;)
        weft_session_step(replay, NULL);
}
