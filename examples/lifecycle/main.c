/* A component's hooks and an entity type's callbacks, in a world with an allocator of its own. */
#include "game.weft.h"

#include <stdio.h>
#include <stdlib.h>

/* These two always come as a pair, even for a rocket that is refused. */
void game_fuse_on_attach(GameWorld *world, WeftEntity entity, GameFuse *value)
{
    (void)world;
    (void)entity;
    (void)value;
    printf("a hiss starts\n");
}

void game_fuse_on_detach(GameWorld *world, WeftEntity entity, GameFuse *value)
{
    (void)world;
    (void)entity;
    (void)value;
    printf("a hiss stops\n");
}

bool game_rocket_on_create(GameWorld *world, WeftEntity entity, const GameRocket *values)
{
    if (values->args.metres <= 0)
        return false;
    game_fuse_get(world, entity)->seconds = values->args.metres / 100;
    return true;
}

void game_rocket_on_update(GameWorld *world, WeftEntity entity, float dt)
{
    GameFuse *fuse = game_fuse_get(world, entity);
    fuse->seconds -= dt;
    if (fuse->seconds <= 0)
        game_entity_destroy(world, entity);
}

void game_rocket_on_destroy(GameWorld *world, WeftEntity entity)
{
    if (game_world_clearing(world))
        printf("put out with %g s left\n", game_fuse_get(world, entity)->seconds);
    else
        printf("bang\n");
}

/* Counts the bytes in use. What malloc gave is kept just before the aligned block. */
static void *allocate(size_t size, size_t align, void *in_use)
{
    char *start = malloc(size + align + sizeof start);
    if (!start)
        return NULL;
    char *block = start + sizeof start;
    block += (align - (uintptr_t)block % align) % align;
    ((char **)block)[-1] = start;
    *(size_t *)in_use += size;
    return block;
}

static void release(void *block, size_t size, void *in_use)
{
    *(size_t *)in_use -= size;
    free(((char **)block)[-1]);
}

int main(void)
{
    size_t in_use = 0;
    WeftWorldDesc desc = {.capacity_hint = 1000, .allocator = {allocate, release, &in_use}};
    GameWorld *world = game_world_create(&desc);

    GameRocket rocket = game_rocket_default();
    rocket.args.metres = 100;
    WeftEntity low = game_rocket_spawn(world, &rocket);
    printf("bytes past a 64-byte boundary: %d\n", (int)((uintptr_t)game_fuse_get(world, low) % 64));

    rocket.args.metres = -5;
    if (game_rocket_spawn(world, &rocket) == WEFT_NO_ENTITY)
        printf("no rocket flies downwards\n");

    /* By type id, as a level file would ask for it. */
    game_entity_spawn(world, GAME_TYPE_ROCKET, NULL);

    game_update(world, 1);
    game_world_destroy(world);
    printf("bytes still in use: %d\n", (int)in_use);
}
