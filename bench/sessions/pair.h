/* Two peers on a simulated network, for any game with a u32 for its input. Include it after the game's
 * header. */
#ifndef BENCH_PAIR_H
#define BENCH_PAIR_H

#include "network.h"
#include "sessions/suite.h"

static void populate(GameWorld *world, size_t count);

typedef struct Pair {
    Network network;
    GameWorld *worlds[2];
    WeftSession *sessions[2];
    WeftSessionStats warm; /* the first one's, when timing began */
} Pair;

static void send_between(uint32_t to, const void *bytes, size_t size, void *pair)
{
    network_send(&((Pair *)pair)->network, !to, to, bytes, size);
}

static void require_agreement(const WeftSessionEvent *event, void *pair)
{
    (void)pair;
    bench_require(event->kind == WEFT_SESSION_JOINED, "the peers to agree");
}

static GameWorld *make_world(size_t entities)
{
    GameWorld *world = game_world_create(NULL);
    bench_require(world != NULL, "a world");
    populate(world, entities);
    return world;
}

static Pair *pair_create(size_t entities, uint32_t delay)
{
    Pair *pair = memset(bench_array(1, sizeof *pair), 0, sizeof *pair);
    for (uint32_t player = 0; player < 2; player++) {
        WeftSessionDesc desc = {.players = 2,
                                .local = player,
                                .delay = delay,
                                .send = send_between,
                                .on_event = require_agreement,
                                .user = pair};
        pair->worlds[player] = make_world(entities);
        pair->sessions[player] = game_peer_create(pair->worlds[player], &desc);
        bench_require(pair->sessions[player] != NULL, "a session");
    }
    return pair;
}

static void pair_step(Pair *pair, uint32_t player, uint32_t input)
{
    network_deliver(&pair->network, player, pair->sessions[player]);
    weft_session_step(pair->sessions[player], &input);
}

static void pair_close(BenchTrial *trial)
{
    Pair *pair = trial->state;
    for (uint32_t player = 0; player < 2; player++) {
        weft_session_destroy(pair->sessions[player]);
        game_world_destroy(pair->worlds[player]);
    }
    network_release(&pair->network);
    free(pair);
    trial->bytes = 0;
}

/* Its input is new in each frame, and comes eight ticks late. */
static void step_other(BenchTrial *trial)
{
    Pair *pair = trial->state;
    pair_step(pair, 1, (uint32_t)++pair->network.now);
}

static void step_timed(BenchTrial *trial)
{
    pair_step(trial->state, 0, 0);
}

static void open_rollback(BenchTrial *trial)
{
    Pair *pair = trial->state = pair_create(trial->size, 0);
    pair->network.delay = ROLLED_BACK;
    for (int tick = 0; tick < 100; tick++) {
        step_other(trial);
        step_timed(trial);
    }
    pair->warm = weft_session_stats(pair->sessions[0]);
}

static uint64_t check_rollback(BenchTrial *trial)
{
    Pair *pair = trial->state;
    WeftSessionStats stats = weft_session_stats(pair->sessions[0]);
    bench_require(stats.waits == pair->warm.waits && stats.frames_repeated - pair->warm.frames_repeated ==
                                                         ROLLED_BACK * (stats.steps - pair->warm.steps),
                  "each step to roll back eight frames");
    return game_entity_count(pair->worlds[0]);
}

static void open_plain(BenchTrial *trial)
{
    trial->state = make_world(trial->size);
}

static void update_nine_times(BenchTrial *trial)
{
    for (int frame = 0; frame <= ROLLED_BACK; frame++)
        game_update(trial->state, BENCH_DT);
}

static uint64_t check_plain(BenchTrial *trial)
{
    return game_entity_count(trial->state);
}

static void close_plain(BenchTrial *trial)
{
    game_world_destroy(trial->state);
}

static const BenchContender rollback_weft = {open_rollback, step_other, step_timed, check_rollback,
                                             pair_close};
static const BenchContender nine_updates = {open_plain, NULL, update_nine_times, check_plain, close_plain};

#endif
