/* What a system in Lua costs for each entity, through the binding of examples/lua. */
#include "binding/script.h"
#include "game.weft.h"
#include "harness/bench.h"

#include <stdlib.h>

typedef struct Game {
    GameWorld *world;
    Script *script;
} Game;

static void report(const char *message)
{
    bench_require(false, message);
}

static void open_game(BenchTrial *trial, const char *form)
{
    Game *game = trial->state = bench_array(1, sizeof *game);
    game->world = game_world_create(NULL);
    game->script = game->world ? script_open(game_world_manager(game->world), report) : NULL;
    bench_require(game->script && script_run(game->script, SCRIPT_PATH, form), "a script");
    for (size_t i = 0; i < trial->size; i++) {
        WeftEntity entity = game_entity_create(game->world);
        game_position_add(game->world, entity);
        game_velocity_set(game->world, entity, (GameVelocity){(float)(i % 7), 1});
    }
}

static void open_with_fields(BenchTrial *trial)
{
    open_game(trial, "fields");
}

static void open_with_tables(BenchTrial *trial)
{
    open_game(trial, "tables");
}

static void update(BenchTrial *trial)
{
    bench_require(game_update(((Game *)trial->state)->world, BENCH_DT), "an update");
}

static uint64_t hash(BenchTrial *trial)
{
    return game_world_hash(((Game *)trial->state)->world);
}

static void close_game(BenchTrial *trial)
{
    Game *game = trial->state;
    script_close(game->script);
    game_world_destroy(game->world);
    free(game);
}

static const BenchContender with_fields = {open_with_fields, NULL, update, hash, close_game};
static const BenchContender with_tables = {open_with_tables, NULL, update, hash, close_game};

const BenchRow bench_rows[] = {
    {"lua-move", 0, 100000, 1, {{"weft", &with_fields}, {"tables", &with_tables}}},
    {0},
};
