/* Worlds on the heap and in fixed memory, and entities that go by a letter. */
#ifndef STRUCTURE_FIXTURE_H
#define STRUCTURE_FIXTURE_H

#include "game.weft.h"
#include "world_fixture.h"

static inline int create_fixed_world(UNUSED void **state)
{
    static unsigned char memory[GAME_WORLD_BYTES];
    probe = (Probe){.refuse_all = true};
    WeftWorldDesc desc = probe_desc(&probe);
    desc.memory = memset(memory, 0xA5, sizeof memory);
    desc.memory_size = sizeof memory;
    world = game_world_create(&desc);
    return world ? 0 : -1;
}

/* clang-format off */
#define FIXED_TEST(name) {#name " (fixed memory)", name, create_fixed_world, destroy_world, NULL}
/* clang-format on */
#define IN_BOTH(name) WORLD_TEST(name), FIXED_TEST(name)

#define ENABLE(system) assert_true(game_system_set_enabled(world, GAME_SYSTEM_##system, true))
#define DISABLE(system) assert_true(game_system_set_enabled(world, GAME_SYSTEM_##system, false))
#define NOTE(...) probe_note(game_world_user(it.world), __VA_ARGS__)

static inline WeftEntity named(char letter)
{
    WeftEntity entity = game_entity_create(world);
    assert_non_null(game_name_set(world, entity, (GameName){letter}));
    return entity;
}

static inline char name_of(const GameWorld *owner, WeftEntity entity)
{
    return game_name_get_or(owner, entity, (GameName){'-'}).letter;
}

#endif
