/* How linking, visiting parents first and destroying grow with the size of a tree. No peer has relations,
 * so the checksums here check the outcome themselves. */
#include "game.weft.h"
#include "harness/bench.h"

/* A row's setting. */
typedef enum Shape { CHAIN, WIDE } Shape;

GAME_SYSTEM(Deepen, it)
{
    it.node->depth = game_node_get(it.world, it.child_of)->depth + 1;
}

static void close_world(BenchTrial *trial)
{
    if (trial->state)
        game_world_destroy(trial->state);
}

/* The root is made last, so that the order of creation is not already parents first. */
static void renew_unlinked(BenchTrial *trial)
{
    close_world(trial);
    GameWorld *world = trial->state = game_world_create(NULL);
    bench_require(world != NULL, "a world");
    for (size_t i = trial->size; i-- > 0;) {
        trial->handles[i] = game_entity_create(world);
        game_node_add(world, trial->handles[i]);
    }
}

static void link_all(BenchTrial *trial)
{
    for (size_t i = 1; i < trial->size; i++)
        game_child_of_link(trial->state, trial->handles[i],
                           trial->handles[trial->setting == CHAIN ? i - 1 : 0]);
}

static void renew_linked(BenchTrial *trial)
{
    renew_unlinked(trial);
    link_all(trial);
}

static void visit(BenchTrial *trial)
{
    game_update(trial->state, BENCH_DT);
}

static void destroy_root(BenchTrial *trial)
{
    game_entity_destroy(trial->state, trial->handles[0]);
}

static uint64_t checksum_visited(BenchTrial *trial)
{
    uint64_t sum = 0;
    for (size_t i = 1; i < trial->size; i++) {
        uint32_t depth = game_node_get(trial->state, trial->handles[i])->depth;
        bench_require(depth == (trial->setting == CHAIN ? i : 1), "each node to be visited after its parent");
        sum += depth;
    }
    return sum;
}

static uint64_t checksum_linked(BenchTrial *trial)
{
    visit(trial);
    return checksum_visited(trial);
}

static uint64_t checksum_destroyed(BenchTrial *trial)
{
    bench_require(game_entity_count(trial->state) == 0, "the tree to die with its root");
    return 0;
}

static const BenchContender linking = {NULL, renew_unlinked, link_all, checksum_linked, close_world};
static const BenchContender visiting = {NULL, renew_linked, visit, checksum_visited, close_world};
static const BenchContender destroying = {NULL, renew_linked, destroy_root, checksum_destroyed, close_world};

enum { WORK = 400000 };

const BenchRow bench_rows[] = {
    {"chain-link", CHAIN, WORK, 1, {{"weft", &linking}}},
    {"chain-visit", CHAIN, WORK, 1, {{"weft", &visiting}}},
    {"chain-destroy", CHAIN, WORK, 1, {{"weft", &destroying}}},
    {"wide-link", WIDE, WORK, 1, {{"weft", &linking}}},
    {"wide-visit", WIDE, WORK, 1, {{"weft", &visiting}}},
    {"wide-destroy", WIDE, WORK, 1, {{"weft", &destroying}}},
    {0},
};
