/* The same world on two threads and on one. */
#include "game.weft.h"
#include "harness/bench.h"

/* A row's setting. */
typedef enum Load { HEAVY, PAIR, LIGHT } Load;

/* A chain of dependent multiplications, which waits on no memory. */
static uint64_t grind(uint64_t value)
{
    for (int turn = 0; turn < 32; turn++)
        value = bench_hash(value);
    return value;
}

GAME_SYSTEM(Advance, it)
{
    it.orbit->angle += it.orbit->speed * it.dt;
}

GAME_SYSTEM(Stir, it)
{
    it.seed->value = bench_hash(it.seed->value);
}

GAME_SYSTEM(Grind, it)
{
    it.seed->value = grind(it.seed->value);
}

GAME_SYSTEM(SumLeft, it)
{
    it.left->sum += grind(it.seed->value);
}

GAME_SYSTEM(SumRight, it)
{
    it.right->sum += grind(~it.seed->value);
}

static void open_with(BenchTrial *trial, const WeftWorldDesc *desc)
{
    GameWorld *world = trial->state = game_world_create(desc);
    bench_require(world != NULL, "a world");
    game_system_set_enabled(world, GAME_SYSTEM_GRIND, trial->setting == HEAVY);
    game_system_set_enabled(world, GAME_SYSTEM_SUM_LEFT, trial->setting == PAIR);
    game_system_set_enabled(world, GAME_SYSTEM_SUM_RIGHT, trial->setting == PAIR);
    game_system_set_enabled(world, GAME_SYSTEM_ADVANCE, trial->setting == LIGHT);
    game_system_set_enabled(world, GAME_SYSTEM_STIR, trial->setting == LIGHT);
    for (size_t i = 0; i < trial->size; i++)
        game_particle_spawn(world, &(GameParticle){.orbit.speed = (float)(i % 7), .seed.value = i});
}

static void open_one_thread(BenchTrial *trial)
{
    open_with(trial, &(WeftWorldDesc){.threads = 1});
}

static void open_two_threads(BenchTrial *trial)
{
    open_with(trial, &(WeftWorldDesc){.threads = 2});
}

static void frame(BenchTrial *trial)
{
    game_update(trial->state, BENCH_DT);
}

static uint64_t checksum(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    uint64_t sum = game_left_get(world)->sum + game_right_get(world)->sum;
    GAME_EACH (world, Particle, it)
        sum += bench_digest(it.orbit, sizeof *it.orbit) + it.seed->value;
    return sum;
}

static void close_world(BenchTrial *trial)
{
    game_world_destroy(trial->state);
}

static const BenchContender one_thread = {open_one_thread, NULL, frame, checksum, close_world};
static const BenchContender two_threads = {open_two_threads, NULL, frame, checksum, close_world};

enum { HEAVY_WORK = 1000000, LIGHT_WORK = 8000000 };

const BenchRow bench_rows[] = {
    {"threads-split", HEAVY, HEAVY_WORK, 1, {{"weft", &two_threads}, {"one-thread", &one_thread}}},
    {"threads-overlap", PAIR, HEAVY_WORK, 1, {{"weft", &two_threads}, {"one-thread", &one_thread}}},
    {"threads-small", LIGHT, LIGHT_WORK, 1, {{"weft", &two_threads}, {"one-thread", &one_thread}}},
    {0},
};
