#include "game.weft.h"

#include "sessions/pair.h"

#include <stdio.h>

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

static void close_traffic(BenchTrial *trial)
{
    pair_destroy(trial->state);
    trial->bytes = 0;
}

static const BenchContender traffic = {open_traffic, NULL, do_nothing, check_traffic, close_traffic};

/* A replay of `size` frames and 200 entities, each frame checked. The input changes five times a second. */
static const char replay_path[] = "bench_sessions.replay";

typedef struct Viewer {
    GameWorld *world;
    WeftSession *session;
} Viewer;

static void open_replay(BenchTrial *trial)
{
    Viewer *viewer = trial->state = bench_array(1, sizeof *viewer);
    viewer->world = make_world(200);
    WeftSession *game = game_peer_create(viewer->world, NULL);
    bench_require(game && weft_session_record(game, replay_path) == WEFT_OK, "a recording");
    for (size_t frame = 0; frame < trial->size; frame++)
        weft_session_step(game, &(uint32_t){(uint32_t)bench_hash(frame / 12)});
    weft_session_destroy(game);
    viewer->session = game_replay_open(viewer->world, replay_path);
    FILE *file = fopen(replay_path, "rb");
    bench_require(viewer->session && file && fseek(file, 0, SEEK_END) == 0, "a replay");
    trial->bytes = (size_t)ftell(file);
    (void)fclose(file);
}

static void seek_anywhere(BenchTrial *trial)
{
    uint32_t frame = (uint32_t)(bench_hash(trial->random++) % trial->size);
    bench_require(weft_session_seek(((Viewer *)trial->state)->session, frame) == WEFT_OK, "a seek");
}

static uint64_t check_replay(BenchTrial *trial)
{
    WeftReplayInfo info = weft_session_replay_info(((Viewer *)trial->state)->session);
    bench_require(info.verdict == WEFT_REPLAY_AGREES, "the replay to agree");
    return info.end;
}

static void close_replay(BenchTrial *trial)
{
    Viewer *viewer = trial->state;
    weft_session_destroy(viewer->session);
    game_world_destroy(viewer->world);
    free(viewer);
    (void)remove(replay_path);
    trial->bytes = 0;
}

static const BenchContender replay_size = {open_replay, NULL, do_nothing, check_replay, close_replay};
static const BenchContender replay_seeks = {open_replay, NULL, seek_anywhere, check_replay, close_replay};

const BenchRow bench_rows[] = {
    {"rollback-idle",
     0,
     50000000,
     512,
     {{"weft", &rollback_weft}, {"nine-updates", &nine_updates}, {"entt", BENCH_ENTT(rollback_entt)}}},
    {"peer-bytes", 0, 0, 1, {{"weft", &traffic}}},
    {"peer-waits", 1, 0, 1, {{"weft", &traffic}}},
    {"replay-bytes", 0, 0, 1, {{"weft", &replay_size}}},
    {"replay-seek", 0, 0, 64, {{"weft", &replay_seeks}}},
    {0},
};
