#include "motion/motion_weft.h"
#include "suite.h"

static void renew_empty(BenchTrial *trial)
{
    motion_close(trial);
    settle_heap(trial);
    motion_open(trial, NULL);
}

static void renew_shuffled(BenchTrial *trial)
{
    renew_empty(trial);
    motion_fill(trial);
    bench_shuffle(trial, trial->size);
}

static void destroy_first(BenchTrial *trial, size_t count)
{
    GameWorld *world = trial->state;
    const uint64_t *handles = trial->handles;
    for (size_t i = 0; i < count; i++)
        game_entity_destroy(world, handles[i]);
}

static void destroy(BenchTrial *trial)
{
    destroy_first(trial, trial->size);
}

static void get(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    uint64_t sum = 0;
    for (size_t i = 0; i < trial->size; i++)
        sum += (uint64_t)(int)game_position_get(world, trial->handles[i])->x;
    trial->tally += sum;
}

static void get_map(BenchTrial *trial)
{
    GamePosition_Map *positions = game_position_map(trial->state);
    uint64_t sum = 0;
    for (size_t i = 0; i < trial->size; i++)
        sum += (uint64_t)(int)game_position_at(positions, trial->handles[i])->x;
    trial->tally += sum;
}

static void get_unchecked(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    uint64_t sum = 0;
    for (size_t i = 0; i < trial->size; i++)
        sum += (uint64_t)(int)game_position_get_unchecked(world, trial->handles[i])->x;
    trial->tally += sum;
}

static void add_remove(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    const uint64_t *handles = trial->handles;
    size_t size = trial->size;
    for (size_t i = 0; i < size; i++)
        give_health(world, handles[i], i);
    bench_require(game_health_get(world, handles[size - 1]) != NULL, "Health to be added");
    for (size_t i = 0; i < size; i++)
        game_health_remove(world, handles[i]);
}

static void churn(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    size_t count = churn_count(trial);
    destroy_first(trial, count);
    for (size_t i = 0; i < count; i++)
        trial->handles[i] = spawn_mover(world, i);
    game_update(world, BENCH_DT);
}

static void hear(GameWorld *world, WeftEntity entity, void *trial)
{
    (void)world;
    (void)entity;
    ((BenchTrial *)trial)->tally++;
}

static void renew_empty_heard(BenchTrial *trial)
{
    renew_empty(trial);
    game_movers_listen(trial->state, &(GameListener){.added = hear, .user = trial});
}

static void renew_shuffled_heard(BenchTrial *trial)
{
    renew_shuffled(trial);
    game_movers_listen(trial->state, &(GameListener){.removed = hear, .user = trial});
}

static uint64_t checksum_heard(BenchTrial *trial)
{
    require_all_heard(trial);
    return motion_checksum(trial);
}

/* Looks at the handles too, since an emptied world's checksum says little. */
static uint64_t checksum_destroyed(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++)
        bench_require(!game_entity_alive(trial->state, trial->handles[i]), "every entity to be dead");
    return motion_checksum(trial);
}

static uint64_t checksum_health_removed(BenchTrial *trial)
{
    bench_require(game_health_count(trial->state) == 0, "every Health to be removed");
    return motion_checksum(trial);
}

const ChangesLibrary changes_weft = {
    .create = {NULL, renew_empty, motion_fill, motion_checksum, motion_close},
    .destroy = {NULL, renew_shuffled, destroy, checksum_destroyed, motion_close},
    .get = {renew_shuffled, NULL, get, motion_checksum, motion_close},
    .get_map = {renew_shuffled, NULL, get_map, motion_checksum, motion_close},
    .get_unchecked = {renew_shuffled, NULL, get_unchecked, motion_checksum, motion_close},
    .add_remove = {renew_shuffled, NULL, add_remove, checksum_health_removed, motion_close},
    .churn = {renew_shuffled, choose_churn_victims, churn, motion_checksum, motion_close},
    .create_heard = {NULL, renew_empty_heard, motion_fill, checksum_heard, motion_close},
    .destroy_heard = {NULL, renew_shuffled_heard, destroy, checksum_heard, motion_close},
};
