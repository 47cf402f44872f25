#include "game.weft.h"

#include "sessions/pair.h"

GAME_SYSTEM(Move, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

static void populate(GameWorld *world, size_t count)
{
    for (size_t i = 0; i < count; i++)
        game_entity_spawn(world, i % ONE_MOVES_IN ? GAME_TYPE_ROCK : GAME_TYPE_MOVER, NULL);
}

/* Plays `size` ticks at 100 ms and 5% loss, with input of which each byte is new in each frame. The figure is
 * the bytes that one peer sends, or with a setting the ticks on which it waits. */
static void open_traffic(BenchTrial *trial)
{
    Pair *pair = trial->state = pair_create(ONE_MOVES_IN, 2);
    pair->network.delay = 3;
    pair->network.loss = 5;
    for (; pair->network.now < trial->size; pair->network.now++) {
        for (uint32_t player = 0; player < 2; player++)
            pair_step(pair, player, (uint32_t)bench_hash(trial->random++));
    }
    WeftSessionStats stats = weft_session_stats(pair->sessions[0]);
    trial->bytes = (size_t)(trial->setting ? stats.waits : stats.bytes_sent);
}

static void do_nothing(BenchTrial *trial)
{
    (void)trial;
}

static uint64_t check_traffic(BenchTrial *trial)
{
    return weft_session_confirmed(((Pair *)trial->state)->sessions[0]);
}

static const BenchContender traffic = {open_traffic, NULL, do_nothing, check_traffic, pair_close};

const BenchRow bench_rows[] = {
    {"rollback-idle",
     0,
     50000000,
     512,
     {{"weft", &rollback_weft}, {"nine-updates", &nine_updates}, {"entt", BENCH_ENTT(rollback_entt)}}},
    {"peer-bytes", 0, 0, 1, {{"weft", &traffic}}},
    {"peer-waits", 1, 0, 1, {{"weft", &traffic}}},
    {0},
};
