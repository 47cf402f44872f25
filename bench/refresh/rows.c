/* Frames with an index by place, over a tracked component and over an untracked one. */
#include "game.weft.h"
#include "harness/bench.h"

#include <math.h>
#include <stdlib.h>

/* A row's setting. */
enum { FEW, SNAPSHOT, ROLLBACK, CROWD, SEARCH, COLONY, TENTH, ALL };
enum { WRITES = 200, RING = 8, VIEWS = 64, SEARCHES = 2000, STEPS = 64 };

typedef struct Run {
    GameWorld *world;
    bool tracked;
    size_t side; /* of the square, in steps. It has two points to a cell. */
    size_t frame;
    WeftSnapshot *ring[RING];
} Run;

static void walk(float *x, float *y, GameWalks *walks, bool turns)
{
    *x += walks->dx;
    *y += walks->dy;
    if (turns)
        *walks = (GameWalks){-walks->dy, walks->dx};
}

static bool is_turning;

GAME_SYSTEM(Walk, it)
{
    walk(&it.spot->x, &it.spot->y, it.walks, is_turning);
}

GAME_SYSTEM(PlainWalk, it)
{
    walk(&it.position->x, &it.position->y, it.walks, is_turning);
}

static GameSpot anywhere(BenchTrial *trial)
{
    const Run *run = trial->state;
    float x = (float)bench_random(trial, run->side) / (float)STEPS;
    return (GameSpot){x, (float)bench_random(trial, run->side) / (float)STEPS};
}

static void refresh(const Run *run)
{
    bench_require(run->tracked ? game_near_refresh(run->world) : game_plain_near_refresh(run->world),
                  "a picture");
}

static void search(BenchTrial *trial, int count, float radius)
{
    const Run *run = trial->state;
    for (int i = 0; i < count; i++) {
        GameSpot at = anywhere(trial);
        if (run->tracked) {
            GAME_EACH_NEAR (game_near_map(run->world), Near, it, at.x, at.y, radius)
                trial->tally = trial->tally * 3 + it.entity;
        } else {
            GAME_EACH_NEAR (game_plain_near_map(run->world), PlainNear, it, at.x, at.y, radius)
                trial->tally = trial->tally * 3 + it.entity;
        }
    }
}

static void move(BenchTrial *trial)
{
    Run *run = trial->state;
    is_turning = ++run->frame % 32 == 0;
    if (trial->setting >= COLONY && run->tracked)
        GAME_RUN_SYSTEM(run->world, Walk, BENCH_DT);
    else if (trial->setting >= COLONY)
        GAME_RUN_SYSTEM(run->world, PlainWalk, BENCH_DT);
    for (int i = 0; trial->setting < COLONY && i < WRITES; i++) {
        WeftEntity entity = trial->handles[bench_random(trial, trial->size)];
        GameSpot to = anywhere(trial);
        if (run->tracked)
            game_spot_set(run->world, entity, to);
        else
            game_position_set(run->world, entity, (GamePosition){to.x, to.y});
    }
    refresh(run);
}

static void frame(BenchTrial *trial)
{
    const Run *run = trial->state;
    move(trial);
    search(trial, trial->setting == CROWD ? 0 : 1, 1);
    if (run->ring[0])
        bench_require(game_snapshot_take(run->world, run->ring[run->frame % RING]) == WEFT_OK, "a snapshot");
}

static void step(BenchTrial *trial)
{
    Run *run = trial->state;
    if (trial->setting == SEARCH) {
        search(trial, SEARCHES, 1);
        search(trial, VIEWS, 12);
        return;
    }
    if (trial->setting == ROLLBACK && run->frame % RING == 0) {
        const WeftSnapshot *oldest = run->ring[(run->frame + 1) % RING];
        bench_require(game_snapshot_restore(run->world, oldest) == WEFT_OK, "a restore");
    }
    frame(trial);
}

static void open_world(BenchTrial *trial, bool tracked)
{
    Run *run = trial->state = bench_array(1, sizeof *run);
    *run = (Run){.world = game_world_create(NULL), .tracked = tracked};
    bench_require(run->world != NULL, "a world");
    run->side = (trial->setting == CROWD ? 2 : (size_t)sqrt((double)trial->size / 2) + 1) * STEPS;
    size_t pawns = trial->setting == ALL     ? trial->size
                   : trial->setting == TENTH ? trial->size / 10
                                             : (trial->setting == COLONY ? WRITES : 0);
    for (size_t i = 0; i < trial->size; i++) {
        GameSpot at = anywhere(trial);
        GameWalks walks = {(float)bench_random(trial, 16) / (float)STEPS,
                           (float)bench_random(trial, 16) / (float)STEPS};
        if (i < pawns)
            trial->handles[i] =
                tracked ? game_pawn_spawn(run->world, &(GamePawn){at, walks})
                        : game_plain_pawn_spawn(run->world, &(GamePlainPawn){{at.x, at.y}, walks});
        else
            trial->handles[i] = tracked ? game_tree_spawn(run->world, &(GameTree){at})
                                        : game_plain_tree_spawn(run->world, &(GamePlainTree){{at.x, at.y}});
    }
    refresh(run);
    move(trial);
    for (int i = 0; (trial->setting == SNAPSHOT || trial->setting == ROLLBACK) && i < RING; i++) {
        run->ring[i] = game_snapshot_create(run->world);
        bench_require(game_snapshot_take(run->world, run->ring[i]) == WEFT_OK, "a snapshot");
    }
    trial->units = 1;
}

static void open_tracked(BenchTrial *trial)
{
    open_world(trial, true);
}

static void open_untracked(BenchTrial *trial)
{
    open_world(trial, false);
}

static uint64_t checksum(BenchTrial *trial)
{
    search(trial, 4, 3);
    return trial->tally;
}

static void close_world(BenchTrial *trial)
{
    Run *run = trial->state;
    for (int i = 0; i < RING; i++)
        game_snapshot_destroy(run->ring[i]);
    game_world_destroy(run->world);
    free(run);
}

static const BenchContender with_key = {open_tracked, NULL, step, checksum, close_world};
static const BenchContender without_key = {open_untracked, NULL, step, checksum, close_world};

/* clang-format off */
#define ROW(name, setting) {name, setting, 32, 32, {{"weft", &with_key}, {"untracked", &without_key}}}
/* clang-format on */

const BenchRow bench_rows[] = {
    ROW("refresh-few", FEW),     ROW("refresh-snapshot", SNAPSHOT), ROW("refresh-rollback", ROLLBACK),
    ROW("refresh-crowd", CROWD), ROW("refresh-search", SEARCH),     ROW("refresh-colony", COLONY),
    ROW("refresh-tenth", TENTH), ROW("refresh-all", ALL),           {0},
};
