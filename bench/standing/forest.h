/* The contenders, for the schema that the including file's macros name. Each step is one unit. */
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WRITES = 200, TILES = 256 * 256 };

typedef struct Forest {
    Game(World) * world;
    Game(Position_Watch) * watch;
    WeftSnapshot *ring[RING];
    size_t turn;
    size_t side;
    char path[64];
} Forest;

GAME(SYSTEM)(Notice, it)
{
    it.sum->value += (uint64_t)it.position->x;
}

GAME(SYSTEM)(Search, it)
{
    GAME(EACH_NEAR)(it.near_map, Near, other, 20, 20, 8)
    {
        it.sum->value += other.entity;
    }
}

static WeftSnapshot *latest(const BenchTrial *trial)
{
    const Forest *forest = trial->state;
    return forest->ring[forest->turn % (size_t)trial->setting];
}

static void take(BenchTrial *trial)
{
    Forest *forest = trial->state;
    forest->turn++;
    bench_require(game(snapshot_take)(forest->world, latest(trial)) == WEFT_OK, "a snapshot to be taken");
}

static void restore(BenchTrial *trial)
{
    bench_require(game(snapshot_restore)(((Forest *)trial->state)->world, latest(trial)) == WEFT_OK,
                  "a snapshot to be restored");
}

static void plant(BenchTrial *trial, size_t trees, size_t tiles)
{
    Forest *forest = trial->state = bench_array(1, sizeof(Forest));
    *forest = (Forest){.world = game(world_create)(NULL), .side = 1};
    bench_require(forest->world && game(tiles_resize)(forest->world, tiles), "a world");
    (void)snprintf(forest->path, sizeof forest->path, "forest-%ld-%p.save", (long)getpid(), (void *)forest);
    while (forest->side * forest->side < trees)
        forest->side++;
    for (size_t i = 0; i < trees; i++) {
        size_t row = i / forest->side;
        Game(Tree) tree = {.position = {(float)(i % forest->side), (float)row}};
        trial->handles[i] = game(tree_spawn)(forest->world, &tree);
    }
    for (int i = 0; i < trial->setting; i++)
        bench_require((forest->ring[i] = game(snapshot_create)(forest->world)) != NULL, "a snapshot");
    for (int i = 0; i < trial->setting; i++)
        take(trial);
    trial->units = 1;
}

static void open_forest(BenchTrial *trial)
{
    plant(trial, trial->size, 0);
}

static void open_tiles(BenchTrial *trial)
{
    plant(trial, 1, TILES);
}

/* Each tree stays near where it was planted. */
static void move_some(BenchTrial *trial)
{
    const Forest *forest = trial->state;
    for (int i = 0; i < WRITES; i++) {
        size_t tree = bench_random(trial, trial->size), row = tree / forest->side;
        Game(Position) position = {(float)(tree % forest->side + bench_random(trial, 5)), (float)row};
        game(position_set)(forest->world, trial->handles[tree], position);
    }
}

static void frame(BenchTrial *trial)
{
    Forest *forest = trial->state;
    move_some(trial);
    game(update)(forest->world, BENCH_DT);
    GAME(EACH_CHANGE)(forest->watch, Position, it)
    {
        trial->tally += (uint64_t)it.position->x;
    }
    take(trial);
}

/* To the first frames, every tree is new. */
static void open_frames(BenchTrial *trial)
{
    open_forest(trial);
    Forest *forest = trial->state;
    forest->watch = game(position_watch)(forest->world);
    for (int i = 0; i < 2; i++)
        frame(trial);
}

static void put_and_take(BenchTrial *trial)
{
    PUT_TILE(((Forest *)trial->state)->world, bench_random(trial, TILES), (uint32_t)trial->random);
    take(trial);
}

static void save(BenchTrial *trial)
{
    Forest *forest = trial->state;
    bench_require(game(world_save)(forest->world, forest->path) == WEFT_OK, "a save");
}

static uint64_t checksum(BenchTrial *trial)
{
    return game(world_hash)(((Forest *)trial->state)->world);
}

static uint64_t checksum_snapshot(BenchTrial *trial)
{
    uint64_t hash = 0;
    bench_require(game(snapshot_hash)(latest(trial), &hash) == WEFT_OK, "a snapshot's hash");
    return hash;
}

static uint64_t checksum_file(BenchTrial *trial)
{
    Forest *forest = trial->state;
    bench_require(game(world_load)(forest->world, forest->path) == WEFT_OK, "the save to load");
    return checksum(trial);
}

/* The other thread's part, which is no pause. */
static uint64_t checksum_saved_snapshot(BenchTrial *trial)
{
    bench_require(game(snapshot_save)(latest(trial), ((Forest *)trial->state)->path) == WEFT_OK, "a save");
    return checksum_file(trial);
}

static void close_forest(BenchTrial *trial)
{
    Forest *forest = trial->state;
    (void)remove(forest->path);
    for (int i = 0; i < trial->setting; i++)
        game(snapshot_destroy)(forest->ring[i]);
    game(world_destroy)(forest->world);
    free(forest);
}

const StandingLibrary LIBRARY = {
    .frame = {open_frames, NULL, frame, checksum_snapshot, close_forest},
    .take = {open_forest, move_some, take, checksum_snapshot, close_forest},
    .restore = {open_forest, move_some, restore, checksum, close_forest},
    .tile = {open_tiles, NULL, put_and_take, checksum_snapshot, close_forest},
    .save = {open_forest, move_some, save, checksum_file, close_forest},
    .pause = {open_forest, move_some, take, checksum_saved_snapshot, close_forest},
};
