#include "game.weft.h"
#include "parts.weft.h"
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <weft/extension.h>

/* A row's setting: what its entities start with. */
enum { MOVERS, PLACE_AND_SPEED, PLACE_ALONE };

typedef struct Game {
    WeftExtension *extension; /* NULL: it has no mods */
    GameWorld *world;
    WeftManager *manager;
    WeftComponentId place;
    WeftComponentId speed;
    WeftFamilyId family;
} Game;

/* The same components as parts.yaml adds to the game's. */
static WeftExtension *declare_parts(void)
{
    static const WeftFieldDesc fields[] = {{.name = "x", .kind = WEFT_KIND_F32},
                                           {.name = "y", .kind = WEFT_KIND_F32}};
    WeftExtension *extension = weft_extension_create(NULL);
    for (int number = 1; number <= MOD_COMPONENTS; number++) {
        char name[32];
        (void)snprintf(name, sizeof name, "Part%d", number);
        bench_require(extension && weft_extension_add_component(extension, name, fields, 2) == WEFT_OK, name);
    }
    return extension;
}

static void open_game(BenchTrial *trial, WeftExtension *extension)
{
    Game *game = trial->state = bench_array(1, sizeof *game);
    game->extension = extension;
    game->world = game_world_create(&(WeftWorldDesc){.extension = extension});
    bench_require(game->world != NULL, "a world");
    game->manager = game_world_manager(game->world);
    bool of_mods = extension && trial->setting != MOVERS;
    game->place = weft_component_find(game->manager, of_mods ? "Part1" : "Position");
    game->speed = weft_component_find(game->manager, of_mods ? "Part2" : "Velocity");
    WeftComponentId both[] = {game->place, game->speed};
    game->family = weft_family_create(game->manager, &(WeftFamilyDesc){.all = both, .all_count = 2});
    for (size_t i = 0; i < trial->size; i++) {
        Pair value = pair_of(i);
        WeftEntity entity = trial->handles[i] =
            trial->setting == MOVERS ? game_mover_spawn(game->world, NULL) : game_entity_create(game->world);
        weft_component_set(game->manager, entity, game->place, &value);
        if (trial->setting != PLACE_ALONE)
            weft_component_set(game->manager, entity, game->speed, &value);
    }
    bench_shuffle(trial, trial->size);
}

static void with_mods(BenchTrial *trial)
{
    open_game(trial, declare_parts());
}

static void with_none(BenchTrial *trial)
{
    open_game(trial, NULL);
}

static void close_game(BenchTrial *trial)
{
    Game *game = trial->state;
    game_world_destroy(game->world);
    weft_extension_destroy(game->extension);
    free(game);
}

static uint64_t sum_places(BenchTrial *trial)
{
    const Game *game = trial->state;
    uint64_t sum = 0;
    for (size_t i = 0; i < trial->size; i++)
        sum += bench_digest(weft_component_peek(game->manager, trial->handles[i], game->place), sizeof(Pair));
    return sum;
}

static void move_typed(BenchTrial *trial)
{
    GAME_EACH_SPAN (((Game *)trial->state)->world, Movers, span) {
        for (size_t i = 0; i < span.count; i++) {
            span.position[i].x += span.velocity[i].x * BENCH_DT;
            span.position[i].y += span.velocity[i].y * BENCH_DT;
        }
    }
}

static void move_span(WeftManager *manager, const WeftEntity *entities, size_t count, void *user)
{
    const Game *game = user;
    Pair *restrict place = weft_component_get(manager, entities[0], game->place);
    const Pair *restrict speed = weft_component_peek(manager, entities[0], game->speed);
    for (size_t i = 0; i < count; i++) {
        place[i].x += speed[i].x * BENCH_DT;
        place[i].y += speed[i].y * BENCH_DT;
    }
}

static void move_by_id(BenchTrial *trial)
{
    Game *game = trial->state;
    weft_family_each_span(game->manager, game->family, move_span, game);
}

static void respawn_each(BenchTrial *trial)
{
    GameWorld *world = ((Game *)trial->state)->world;
    for (size_t i = 0; i < trial->size; i++) {
        game_entity_destroy(world, trial->handles[i]);
        trial->handles[i] = game_mover_spawn(world, NULL);
    }
}

static void get_each(BenchTrial *trial)
{
    const Game *game = trial->state;
    for (size_t i = 0; i < trial->size; i++)
        trial->tally +=
            (uint64_t)((const Pair *)weft_component_get(game->manager, trial->handles[i], game->speed))->x;
}

static void toggle_each(BenchTrial *trial)
{
    static const Pair value = {1, 2};
    const Game *game = trial->state;
    for (size_t i = 0; i < trial->size; i++)
        weft_component_set(game->manager, trial->handles[i], game->speed, &value);
    trial->tally += weft_component_has(game->manager, trial->handles[0], game->speed);
    for (size_t i = 0; i < trial->size; i++)
        weft_component_remove(game->manager, trial->handles[i], game->speed);
}

static void create_with_mods(BenchTrial *trial)
{
    GameWorld *world = game_world_create(&(WeftWorldDesc){.extension = ((Game *)trial->state)->extension});
    trial->tally += world != NULL;
    game_world_destroy(world);
}

static void create_with_schema(BenchTrial *trial)
{
    PartsWorld *world = parts_world_create(NULL);
    trial->tally += world != NULL;
    parts_world_destroy(world);
}

#define WEFT(open, step, checksum) (&(const BenchContender){open, NULL, step, checksum, close_game})
/* The second contender does the same with the schema's own components, in a world with no mods. */
#define BESIDE_OWN(step, checksum)             \
    {"weft", WEFT(with_mods, step, checksum)}, \
    {                                          \
        "own", WEFT(with_none, step, checksum) \
    }

const BenchRow bench_rows[] = {
    {"mods-typed-loop", MOVERS, 10000000, 1, {BESIDE_OWN(move_typed, sum_places)}},
    {"mods-typed-respawn", MOVERS, 1000000, 1, {BESIDE_OWN(respawn_each, sum_places)}},
    {"mods-span",
     PLACE_AND_SPEED,
     10000000,
     1,
     {{"weft", WEFT(with_mods, move_by_id, sum_places)}, {"typed", WEFT(with_none, move_typed, sum_places)}}},
    {"mods-get",
     PLACE_AND_SPEED,
     1000000,
     1,
     {BESIDE_OWN(get_each, only_the_tally), {"flecs", BENCH_FLECS(mods_flecs_get)}}},
    {"mods-add-remove",
     PLACE_ALONE,
     1000000,
     1,
     {BESIDE_OWN(toggle_each, only_the_tally),
      {"flecs", BENCH_FLECS(mods_flecs_toggle)},
      {"flecs-sparse", BENCH_FLECS(mods_flecs_toggle_sparse)}}},
    {"mods-create",
     MOVERS,
     200,
     1,
     {{"weft", WEFT(with_mods, create_with_mods, only_the_tally)},
      {"schema", WEFT(with_none, create_with_schema, only_the_tally)}}},
    {0},
};
