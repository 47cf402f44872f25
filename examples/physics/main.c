/* Keeps Chipmunk2D, a physics engine, in step with a world that is rolled back and loaded. The world has the
 * truth, in Motion. The engine's bodies are local, and follow it. */
#include "game.weft.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>

typedef struct Physics {
    cpSpace *space;
    GameMotion_Watch *watch;
} Physics;

/* Runs however the body goes: by a destroy, a restore, a load or the world's end. */
void game_body_on_detach(GameWorld *world, WeftEntity entity, GameBody *body)
{
    (void)entity;
    Physics *physics = game_world_user(world);
    cpSpaceRemoveBody(physics->space, body->rigid);
    cpBodyFree(body->rigid);
}

static void place(cpBody *rigid, const GameMotion *motion)
{
    cpBodySetPosition(rigid, cpv(motion->x, motion->y));
    cpBodySetVelocity(rigid, cpv(motion->speed_x, motion->speed_y));
}

static void catch_up(GameWorld *world, Physics *physics)
{
    GAME_EACH (world, Bodiless, it) {
        GameBody *body = game_body_add(world, it.entity);
        if (!body)
            continue;
        body->rigid = cpSpaceAddBody(physics->space, cpBodyNew(1, 1));
        place(body->rigid, it.motion);
    }
    GAME_EACH_CHANGE (physics->watch, Motion, it) {
        const GameBody *body = game_body_get(world, it.entity);
        if (body && it.motion)
            place(body->rigid, it.motion);
        else
            game_body_remove(world, it.entity);
    }
}

GAME_SYSTEM(ReadBack, it)
{
    cpVect position = cpBodyGetPosition(it.body->rigid);
    cpVect speed = cpBodyGetVelocity(it.body->rigid);
    *it.motion = (GameMotion){position.x, position.y, speed.x, speed.y};
}

static void print_body(cpBody *rigid, void *user)
{
    (void)user;
    printf(" (%.1f, %.1f)", cpBodyGetPosition(rigid).x, cpBodyGetPosition(rigid).y);
}

static uint64_t play_one_second(GameWorld *world, const char *title)
{
    Physics *physics = game_world_user(world);
    for (int frame = 0; frame < 64; frame++) {
        catch_up(world, physics);
        cpSpaceStep(physics->space, 1.0 / 64);
        game_update(world, 1.0F / 64);
    }
    printf("%s, the engine has", title);
    cpSpaceEachBody(physics->space, print_body, NULL);
    printf("\n");
    return game_world_hash(world);
}

static WeftEntity throw_ball(GameWorld *world, double speed_x)
{
    WeftEntity ball = game_entity_create(world);
    game_motion_set(world, ball, (GameMotion){.speed_x = speed_x, .speed_y = 20});
    return ball;
}

int main(void)
{
    Physics physics = {.space = cpSpaceNew()};
    cpSpaceSetGravity(physics.space, cpv(0, -10));
    GameWorld *world = game_world_create(&(WeftWorldDesc){.user = &physics});
    physics.watch = game_motion_watch(world);
    throw_ball(world, 1);
    WeftEntity second = throw_ball(world, 2);
    play_one_second(world, "At first");

    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    game_snapshot_take(world, snapshot);
    game_world_save_memory(world, &save);
    uint64_t hash = play_one_second(world, "A second later");

    game_entity_destroy(world, second);
    throw_ball(world, -5);
    play_one_second(world, "With another ball");

    bool same = game_snapshot_restore(world, snapshot) == WEFT_OK &&
                play_one_second(world, "Rolled back") == hash &&
                game_world_load_memory(world, save.data, save.size) == WEFT_OK &&
                play_one_second(world, "Loaded") == hash;

    game_buffer_release(world, &save);
    game_snapshot_destroy(snapshot);
    game_world_destroy(world);
    cpSpaceFree(physics.space);
    return same ? 0 : 1;
}
