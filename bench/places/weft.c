/* The index; and what a game would write without it: a grid that wraps, with a list of entities in each cell.
 */
#include "game.weft.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

static WeftEntity *grid;
static uint32_t grid_side;

GAME_SYSTEM(Search, it)
{
    GameFound found = {0, WEFT_NO_ENTITY};
    GAME_EACH_NEAR (it.near_map, Near, other, it.position->x, it.position->y, 1) {
        found.weight += weigh(other.distance_squared);
        found.last ^= other.entity;
    }
    *it.found = found;
}

static uint32_t cell(float coordinate, uint32_t offset)
{
    return ((uint32_t)coordinate + offset) % grid_side;
}

GAME_SYSTEM(FillGrid, it)
{
    WeftEntity *first = &grid[cell(it.position->y, 1) * grid_side + cell(it.position->x, 1)];
    it.cellmate->next = *first;
    *first = it.entity;
}

GAME_SYSTEM(SearchGrid, it)
{
    GameFound found = {0, WEFT_NO_ENTITY};
    for (uint32_t around = 0; around < 9; around++) {
        WeftEntity other =
            grid[cell(it.position->y, around / 3) * grid_side + cell(it.position->x, around % 3)];
        for (; other != WEFT_NO_ENTITY; other = game_cellmate_get(it.world, other)->next) {
            const GamePosition *position = game_position_get(it.world, other);
            float dx = position->x - it.position->x;
            float dy = position->y - it.position->y;
            if (dx * dx + dy * dy <= 1) {
                found.weight += weigh(dx * dx + dy * dy);
                found.last ^= other;
            }
        }
    }
    *it.found = found;
}

static void open_world(BenchTrial *trial)
{
    GameWorld *world = trial->state = game_world_create(NULL);
    bench_require(world != NULL, "a world");
    Point *points = make_points(trial);
    for (size_t i = 0; i < trial->size; i++)
        game_bird_spawn(world, &(GameBird){.position = {points[i].x, points[i].y}});
    free(points);
}

static void open_grid(BenchTrial *trial)
{
    open_world(trial);
    grid_side = even_side(trial) * (trial->setting == EVEN ? 1 : 4);
    grid = bench_array((size_t)grid_side * grid_side, sizeof *grid);
}

static void search_index(BenchTrial *trial)
{
    GAME_RUN_SYSTEM(trial->state, Search, BENCH_DT);
}

static void search_grid(BenchTrial *trial)
{
    memset(grid, 0, (size_t)grid_side * grid_side * sizeof *grid);
    GAME_RUN_SYSTEM(trial->state, FillGrid, BENCH_DT);
    GAME_RUN_SYSTEM(trial->state, SearchGrid, BENCH_DT);
}

static uint64_t checksum(BenchTrial *trial)
{
    uint64_t sum = 0;
    GAME_EACH (trial->state, Found, it)
        sum += bench_hash(it.found->weight);
    return sum;
}

static void close_world(BenchTrial *trial)
{
    game_world_destroy(trial->state);
}

static void close_grid(BenchTrial *trial)
{
    close_world(trial);
    free(grid);
}

const BenchContender near_weft = {open_world, NULL, search_index, checksum, close_world};
const BenchContender near_grid = {open_grid, NULL, search_grid, checksum, close_grid};
