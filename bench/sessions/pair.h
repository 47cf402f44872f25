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
    Network *tape; /* gets a copy of what is sent to the first; may be NULL */
} Pair;

static void send_between(uint32_t to, const void *bytes, size_t size, void *user)
{
    Pair *pair = user;
    network_send(&pair->network, !to, to, bytes, size);
    if (pair->tape && to == 0)
        network_send(pair->tape, 1, 0, bytes, size);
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

static WeftSession *make_peer(GameWorld *world, WeftSessionDesc desc)
{
    desc.players = 2;
    desc.seed = 1;
    desc.on_event = require_agreement;
    WeftSession *session = game_peer_create(world, &desc);
    bench_require(session != NULL, "a session");
    return session;
}

static Pair *pair_create(size_t entities, uint32_t delay)
{
    Pair *pair = memset(bench_array(1, sizeof *pair), 0, sizeof *pair);
    for (uint32_t player = 0; player < 2; player++) {
        WeftSessionDesc desc = {.local = player, .delay = delay, .send = send_between, .user = pair};
        pair->worlds[player] = make_world(entities);
        pair->sessions[player] = make_peer(pair->worlds[player], desc);
    }
    return pair;
}

static void pair_step(Pair *pair, uint32_t player, uint32_t input)
{
    network_deliver(&pair->network, player, pair->sessions[player]);
    weft_session_step(pair->sessions[player], &input);
}

static void pair_destroy(Pair *pair)
{
    for (uint32_t player = 0; player < 2; player++) {
        weft_session_destroy(pair->sessions[player]);
        game_world_destroy(pair->worlds[player]);
    }
    network_release(&pair->network);
    free(pair);
}

/* The other peer would have a machine of its own, and here it would empty the timed one's caches on every
 * tick. So it plays with a twin of that one, some ticks ahead, and the timed one is given its packets. */
enum { TAPE_TICKS = 512, WARM_TICKS = 100 };

typedef struct TimedPeer {
    Pair *pair;
    Network tape;
    GameWorld *world;
    WeftSession *session;
    WeftSessionStats warm; /* when timing began */
} TimedPeer;

static void send_nowhere(uint32_t to, const void *bytes, size_t size, void *user)
{
    (void)to;
    (void)bytes;
    (void)size;
    (void)user;
}

/* The other's input is new in each frame, and comes eight ticks late. */
static void play_ahead(TimedPeer *timed, int ticks)
{
    Pair *pair = timed->pair;
    bench_require(weft_session_stats(timed->session).bytes_sent ==
                      weft_session_stats(pair->sessions[0]).bytes_sent,
                  "the peer to send what its twin does");
    uint64_t now = timed->tape.now;
    for (int tick = 0; tick < ticks; tick++) {
        timed->tape.now = ++pair->network.now;
        pair_step(pair, 1, (uint32_t)pair->network.now);
        pair_step(pair, 0, 0);
    }
    timed->tape.now = now;
}

static void next_tick(BenchTrial *trial)
{
    TimedPeer *timed = trial->state;
    if (timed->tape.now == timed->pair->network.now)
        play_ahead(timed, TAPE_TICKS);
    timed->tape.now++;
}

static void step_timed(BenchTrial *trial)
{
    TimedPeer *timed = trial->state;
    network_deliver(&timed->tape, 0, timed->session);
    weft_session_step(timed->session, &(uint32_t){0});
}

static void open_rollback(BenchTrial *trial)
{
    TimedPeer *timed = trial->state = memset(bench_array(1, sizeof *timed), 0, sizeof *timed);
    timed->pair = pair_create(trial->size, 0);
    timed->pair->tape = &timed->tape;
    timed->pair->network.delay = timed->tape.delay = ROLLED_BACK;
    timed->world = make_world(trial->size);
    timed->session = make_peer(timed->world, (WeftSessionDesc){.send = send_nowhere});
    play_ahead(timed, WARM_TICKS);
    for (int tick = 0; tick < WARM_TICKS; tick++) {
        next_tick(trial);
        step_timed(trial);
    }
    timed->warm = weft_session_stats(timed->session);
}

static uint64_t check_rollback(BenchTrial *trial)
{
    TimedPeer *timed = trial->state;
    WeftSessionStats stats = weft_session_stats(timed->session);
    bench_require(stats.waits == timed->warm.waits && stats.frames_repeated - timed->warm.frames_repeated ==
                                                          ROLLED_BACK * (stats.steps - timed->warm.steps),
                  "each step to roll back eight frames");
    return game_entity_count(timed->world);
}

static void close_rollback(BenchTrial *trial)
{
    TimedPeer *timed = trial->state;
    pair_destroy(timed->pair);
    weft_session_destroy(timed->session);
    game_world_destroy(timed->world);
    network_release(&timed->tape);
    free(timed);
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

static const BenchContender rollback_weft = {open_rollback, next_tick, step_timed, check_rollback,
                                             close_rollback};
static const BenchContender nine_updates = {open_plain, NULL, update_nine_times, check_plain, close_plain};

#endif
