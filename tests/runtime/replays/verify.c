/* Plays format1.replay, for a platform that has no test framework. */
#include "rules.h"

#include <weft/scene.h>

#include <stdio.h>

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world || weft_tables_load(game_world_manager(world), "items.scene") != WEFT_OK)
        return 1;
    WeftSession *replay = game_replay_open(world, "format1.replay");
    if (!replay)
        return 1;
    while (weft_session_step(replay, NULL)) {
    }
    WeftReplayInfo info = weft_session_replay_info(replay);
    printf("%s up to frame %lu\n", info.verdict == WEFT_REPLAY_AGREES ? "agrees" : "differs",
           (unsigned long)info.checked);
    weft_session_destroy(replay);
    game_world_destroy(world);
    return 0;
}
