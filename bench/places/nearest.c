/* The nearest point: among those that a filter accepts, and from far outside. Beside what a game would write
 * without each. */
#include "game.weft.h"
#include "suite.h"

#include <math.h>

enum { SEARCHES = 64, RANGE = 12, WANTED_SHARE = 16 };

static bool is_wanted(WeftEntity entity, void *world)
{
    return game_found_get(world, entity)->weight == 0;
}

static void open_pictured(BenchTrial *trial)
{
    near_weft.open(trial);
    GAME_EACH (trial->state, Found, it)
        it.found->weight = bench_random(trial, WANTED_SHARE);
    bench_require(game_near_refresh(trial->state), "a picture");
    trial->units = SEARCHES;
}

static float inside(BenchTrial *trial)
{
    return (float)bench_random(trial, (size_t)even_side(trial) * STEPS) / (float)STEPS;
}

/* Three times the width of the field away from it. */
static Point outside(BenchTrial *trial, int search)
{
    float away = (float)even_side(trial) * (search % 2 ? 4.0F : -3.0F);
    return search % 4 < 2 ? (Point){away, inside(trial)} : (Point){inside(trial), away};
}

static void with_filter(BenchTrial *trial)
{
    for (int i = 0; i < SEARCHES; i++) {
        float x = inside(trial);
        trial->tally += game_near_nearest_where(game_near_map(trial->state), x, inside(trial), RANGE,
                                                is_wanted, trial->state);
    }
}

static void with_circle(BenchTrial *trial)
{
    for (int i = 0; i < SEARCHES; i++) {
        float x = inside(trial);
        WeftEntity best = WEFT_NO_ENTITY;
        float least = INFINITY;
        GAME_EACH_NEAR (game_near_map(trial->state), Near, it, x, inside(trial), RANGE) {
            if ((it.distance_squared < least || (it.distance_squared <= least && it.entity < best)) &&
                is_wanted(it.entity, trial->state)) {
                best = it.entity;
                least = it.distance_squared;
            }
        }
        trial->tally += best;
    }
}

static void from_outside(BenchTrial *trial)
{
    for (int i = 0; i < SEARCHES; i++) {
        Point from = outside(trial, i);
        trial->tally +=
            game_near_nearest(game_near_map(trial->state), from.x, from.y, INFINITY, WEFT_NO_ENTITY);
    }
}

static void with_scan(BenchTrial *trial)
{
    for (int i = 0; i < SEARCHES; i++) {
        Point from = outside(trial, i);
        WeftEntity best = WEFT_NO_ENTITY;
        double least = (double)INFINITY;
        GAME_EACH (trial->state, Position, it) {
            double dx = (double)it.position->x - (double)from.x;
            double dy = (double)it.position->y - (double)from.y;
            if (dx * dx + dy * dy < least) {
                best = it.entity;
                least = dx * dx + dy * dy;
            }
        }
        trial->tally += best;
    }
}

static uint64_t tally(BenchTrial *trial)
{
    return trial->tally;
}

static void close_pictured(BenchTrial *trial)
{
    near_weft.close(trial);
}

const BenchContender nearest_where = {open_pictured, NULL, with_filter, tally, close_pictured};
const BenchContender nearest_in_circle = {open_pictured, NULL, with_circle, tally, close_pictured};
const BenchContender nearest_outside = {open_pictured, NULL, from_outside, tally, close_pictured};
const BenchContender nearest_by_scan = {open_pictured, NULL, with_scan, tally, close_pictured};
