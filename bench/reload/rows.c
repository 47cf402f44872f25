/* The swap of a hot reload, beside a save to a reused buffer and a load into the same world. */
#include "game.h"
#include "motion/motion_weft.h"

#include <stdlib.h>

typedef struct State {
    WeftGame game;
    WeftBuffer save;
} State;

static const GameWorld_Program empty = {0};

#define main unused_main /* only the rest of GAME_MAIN is wanted */
GAME_MAIN(empty)
#undef main

static void give_up(WeftStatus status, const char *message, void *user)
{
    (void)user;
    bench_require(status == WEFT_OK, message);
}

static GameWorld *world_of(const BenchTrial *trial)
{
    return (GameWorld *)((State *)trial->state)->game.manager;
}

static void open_game(BenchTrial *trial)
{
    State *state = trial->state = bench_array(1, sizeof(State));
    *state = (State){.game = {.program = &GameWorld_untyped, .on_error = give_up}};
    bench_require(weft_game_start(&state->game, 0, NULL), "a world");
    for (size_t i = 0; i < trial->size; i++)
        give_health(world_of(trial), spawn_mover(world_of(trial), i), i);
}

static void move_on(BenchTrial *trial)
{
    game_update(world_of(trial), BENCH_DT);
}

static void swap(BenchTrial *trial)
{
    bench_require(weft_game_reload(&((State *)trial->state)->game, &GameWorld_untyped, false), "a reload");
}

static void save_and_load(BenchTrial *trial)
{
    WeftBuffer *save = &((State *)trial->state)->save;
    bench_require(game_world_save_memory(world_of(trial), save) == WEFT_OK &&
                      game_world_load_memory(world_of(trial), save->data, save->size) == WEFT_OK,
                  "a save and a load");
}

static uint64_t checksum(BenchTrial *trial)
{
    return motion_world_checksum(world_of(trial));
}

static void close_game(BenchTrial *trial)
{
    State *state = trial->state;
    game_buffer_release(world_of(trial), &state->save);
    weft_game_stop(&state->game);
    free(state);
}

static const BenchContender swapping = {open_game, move_on, swap, checksum, close_game};
static const BenchContender saving = {open_game, move_on, save_and_load, checksum, close_game};

const BenchRow bench_rows[] = {
    {"reload-swap", 0, 2000000, 1, {{"weft", &swapping}, {"save-and-load", &saving}}},
    {0},
};
