/* The limit: a table of packed arrays for each set of components, as an archetype engine keeps them. */
#include "peer_types.h"
#include "suite.h"

#include <stdlib.h>

enum { HAS_VELOCITY = 1, HAS_DATA = 2, IS_ACTOR = 4, TABLE_COUNT = 8 };

typedef struct Table {
    size_t count;
    ActorsPosition *restrict positions;
    ActorsVelocity *restrict velocities;
    ActorsData *restrict data;
    ActorsPlayer *restrict players;
    ActorsHealth *restrict healths;
    ActorsDamage *restrict damages;
    ActorsSprite *restrict sprites;
} Table;

typedef struct World {
    Table tables[TABLE_COUNT];
    ActorsScreen screen;
} World;

/* Runs `statement` for entity `i` of every `table` with those components. The copy lets the compiler keep
 * the pointers in registers. */
#define FOR_MEMBERS(world, needs, statement)              \
    for (unsigned kind = 0; kind < TABLE_COUNT; kind++) { \
        const Table table = (world)->tables[kind];        \
        if ((kind & (needs)) == (needs))                  \
            for (size_t i = 0; i < table.count; i++)      \
                (statement);                              \
    }

static void frame(BenchTrial *trial)
{
    World *world = trial->state;
    FOR_MEMBERS(world, HAS_VELOCITY, apply_movement(&table.positions[i], &table.velocities[i], FRAME_SECONDS))
    FOR_MEMBERS(world, HAS_DATA, apply_data(&table.data[i], FRAME_SECONDS))
    FOR_MEMBERS(world, HAS_VELOCITY | HAS_DATA,
                apply_steering(&table.velocities[i], &table.data[i], &table.positions[i]))
    FOR_MEMBERS(world, IS_ACTOR, apply_health(&table.healths[i]))
    FOR_MEMBERS(world, IS_ACTOR, apply_damage(&table.healths[i], &table.damages[i]))
    FOR_MEMBERS(world, IS_ACTOR, apply_sprite(&table.sprites[i], &table.players[i], &table.healths[i]))
    FOR_MEMBERS(world, IS_ACTOR, apply_render(&world->screen, &table.positions[i], &table.sprites[i]))
}

static unsigned kind_of(uint32_t index)
{
    return (loses_velocity(index) ? 0u : HAS_VELOCITY) | (loses_data(index) ? 0u : HAS_DATA) |
           (is_actor(index) ? IS_ACTOR : 0u);
}

static Table table_for(size_t count)
{
    return (Table){.positions = bench_array(count, sizeof(ActorsPosition)),
                   .velocities = bench_array(count, sizeof(ActorsVelocity)),
                   .data = bench_array(count, sizeof(ActorsData)),
                   .players = bench_array(count, sizeof(ActorsPlayer)),
                   .healths = bench_array(count, sizeof(ActorsHealth)),
                   .damages = bench_array(count, sizeof(ActorsDamage)),
                   .sprites = bench_array(count, sizeof(ActorsSprite))};
}

static void append(Table *table, ActorsActor actor)
{
    size_t i = table->count++;
    table->positions[i] = actor.position;
    table->velocities[i] = actor.velocity;
    table->data[i] = actor.data;
    table->players[i] = actor.player;
    table->healths[i] = actor.health;
    table->damages[i] = actor.damage;
    table->sprites[i] = actor.sprite;
}

static void open_world(BenchTrial *trial)
{
    World *world = trial->state = bench_array(1, sizeof(World));
    size_t counts[TABLE_COUNT] = {0};
    for (uint32_t index = 0; index < trial->size; index++)
        counts[kind_of(index)]++;
    for (unsigned kind = 0; kind < TABLE_COUNT; kind++)
        world->tables[kind] = table_for(counts[kind]);
    for (uint32_t index = 0; index < trial->size; index++)
        append(&world->tables[kind_of(index)], rolled_entity(index));
}

static uint64_t checksum(BenchTrial *trial)
{
    const World *world = trial->state;
    uint64_t sum = 0;
    for (unsigned kind = 0; kind < TABLE_COUNT; kind++) {
        const Table *table = &world->tables[kind];
        for (size_t i = 0; i < table->count; i++)
            sum += entity_digest(&table->positions[i], kind & HAS_VELOCITY ? &table->velocities[i] : NULL,
                                 kind & HAS_DATA ? &table->data[i] : NULL,
                                 kind & IS_ACTOR ? &table->healths[i] : NULL, &table->sprites[i]);
    }
    return sum;
}

static void close_world(BenchTrial *trial)
{
    World *world = trial->state;
    for (Table *table = world->tables; table < world->tables + TABLE_COUNT; table++) {
        free(table->positions);
        free(table->velocities);
        free(table->data);
        free(table->players);
        free(table->healths);
        free(table->damages);
        free(table->sprites);
    }
    free(world);
}

const BenchContender frame_arrays = {open_world, NULL, frame, checksum, close_world};
