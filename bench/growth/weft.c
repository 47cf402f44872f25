/* Costs that must not grow with something beside the job. A row's size is that something. */
#include "game.weft.h"
#include "harness/bench.h"
#include "wide_1.weft.h"
#include "wide_10.weft.h"

#include <stdlib.h>

enum { EVENTS_PER_FRAME = 100, WIDGETS = 10, CHANGES = 1000 };

static BenchTrial *trial_of(GameWorld *world)
{
    return game_world_user(world);
}

GAME_SYSTEM(Damage, it)
{
    trial_of(it.world)->tally++;
}

GAME_SYSTEM(Statistics, it)
{
}

GAME_SYSTEM(ByKey, it)
{
    trial_of(it.world)->tally++;
}

GAME_SYSTEM(ByDepth, it)
{
    trial_of(it.world)->tally++;
}

static void close_world(BenchTrial *trial)
{
    game_world_destroy(trial->state);
}

static void renew(BenchTrial *trial)
{
    close_world(trial);
    trial->state = game_world_create(&(WeftWorldDesc){.user = trial});
    bench_require(trial->state != NULL, "a world");
}

static uint64_t require_work(BenchTrial *trial)
{
    bench_require(trial->tally > 0, "the row's work to be done");
    return 0;
}

static void send_to_a_slow_reader(BenchTrial *trial)
{
    for (size_t frame = 0; frame < trial->size; frame++) {
        for (int i = 0; i < EVENTS_PER_FRAME; i++)
            game_hit_emit(trial->state, (GameHit){i});
        game_update(trial->state, BENCH_DT);
    }
}

static void open_widgets(BenchTrial *trial)
{
    renew(trial);
    for (size_t i = 0; i < trial->size; i++) {
        WeftEntity entity = game_entity_create(trial->state);
        game_dot_add(trial->state, entity);
        if (i < WIDGETS)
            game_widget_add(trial->state, entity);
    }
    trial->units = WIDGETS;
}

static void sort_widgets(BenchTrial *trial)
{
    game_widget_get(trial->state, game_widget_first(trial->state))->z ^= 1;
    game_phase_run(trial->state, GAME_PHASE_SORTED, BENCH_DT);
}

static void count_update(GameWorld *world, float dt, void *user)
{
    (void)dt, (void)user;
    trial_of(world)->tally++;
}

static void run_one_system_at_a_time(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++) {
        WeftSystemId id = game_system_create(trial->state, &(GameSystemDesc){.update = count_update});
        game_update(trial->state, BENCH_DT);
        game_system_remove(trial->state, id);
    }
}

static void sort_systems(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++)
        game_system_create(trial->state, &(GameSystemDesc){.update = count_update,
                                                           .priority = (int32_t)bench_random(trial, 1000)});
    game_update(trial->state, BENCH_DT);
}

static void count_call(GameWorld *world, WeftEntity entity, void *user)
{
    (void)entity, (void)user;
    trial_of(world)->tally++;
}

static void open_listeners(BenchTrial *trial)
{
    renew(trial);
    trial->handles[0] = game_entity_create(trial->state);
    game_dot_add(trial->state, trial->handles[0]);
    for (size_t i = 0; i < trial->size; i++)
        game_dot_listen(trial->state, &(GameListener){.added = count_call});
    game_lit_listen(trial->state, &(GameListener){.added = count_call});
    trial->units = CHANGES;
}

static void flip_a_tag(BenchTrial *trial)
{
    for (int i = 0; i < CHANGES / 2; i++) {
        game_lit_add(trial->state, trial->handles[0]);
        game_lit_remove(trial->state, trial->handles[0]);
    }
}

static void fill_two_buffers(BenchTrial *trial)
{
    size_t size = trial->size * 64 + (1 << 20);
    void *memory = bench_array(size, 1);
    GameWorld *world = game_world_create_bare(&(WeftWorldDesc){.memory = memory, .memory_size = size});
    GameCommands *buffers[] = {game_commands_create(world), game_commands_create(world)};
    WeftEntity entity = game_entity_create(world);
    for (size_t i = 0; i < trial->size; i++)
        game_lit_defer_add(buffers[i % 2], entity);
    game_commands_submit(buffers[0]);
    game_commands_submit(buffers[1]);
    trial->tally += game_update(world, BENCH_DT) && game_lit_has(world, entity);
    game_world_destroy(world);
    free(memory);
}

static void add_dots(BenchTrial *trial)
{
    renew(trial);
    for (size_t i = 0; i < trial->size; i++)
        game_dot_add(trial->state, game_entity_create(trial->state));
}

static void drain(BenchTrial *trial)
{
    GAME_EACH (trial->state, Unlit, it)
        trial->tally += game_lit_add(trial->state, it.entity);
}

/* The schemas have WIDE_COMPONENTS and ten times as many, and the size chooses between them. */
static void load_components(BenchTrial *trial)
{
    WeftBuffer save = {0};
    if (trial->size <= WIDE_COMPONENTS) {
        Wide1World *world = wide_1_world_create(NULL);
        wide_1_world_save_memory(world, &save);
        trial->tally += wide_1_world_load_memory(world, save.data, save.size) == WEFT_OK;
        wide_1_buffer_release(world, &save);
        wide_1_world_destroy(world);
    } else {
        Wide10World *world = wide_10_world_create(NULL);
        wide_10_world_save_memory(world, &save);
        trial->tally += wide_10_world_load_memory(world, save.data, save.size) == WEFT_OK;
        wide_10_buffer_release(world, &save);
        wide_10_world_destroy(world);
    }
}

#define ROW(name, open, prepare, step)                             \
    {                                                              \
        name, 0, 100000, 1,                                        \
        {                                                          \
            {                                                      \
                "weft", &(const BenchContender)                    \
                {                                                  \
                    open, prepare, step, require_work, close_world \
                }                                                  \
            }                                                      \
        }                                                          \
    }

const BenchRow bench_rows[] = {
    ROW("event-backlog", NULL, renew, send_to_a_slow_reader),
    ROW("order-in-crowd", open_widgets, NULL, sort_widgets),
    ROW("systems-in-turn", NULL, renew, run_one_system_at_a_time),
    ROW("systems-sorted", NULL, renew, sort_systems),
    ROW("other-listeners", open_listeners, NULL, flip_a_tag),
    ROW("two-buffers", NULL, NULL, fill_two_buffers),
    ROW("drain-family", NULL, add_dots, drain),
    ROW("load-components", NULL, NULL, load_components),
    {0},
};
