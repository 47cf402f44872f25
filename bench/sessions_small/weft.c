#include "game.weft.h"
#include "small_game/suite.h"

#include "game_code.h"
#include "sessions/pair.h"

static void populate(GameWorld *world, size_t count)
{
    (void)get_written;
    for (size_t i = 0; i < count; i++)
        game_entity_spawn(world, kinds[kind_of(i)], NULL);
}

const BenchRow bench_rows[] = {
    {"rollback-small-game",
     0,
     1000000,
     64,
     {{"weft", &rollback_weft}, {"nine-updates", &nine_updates}, {"entt", BENCH_ENTT(rollback_entt)}}},
    {0},
};
