/* The ship obeys its Helm, whoever sets it. */
#include "dice.h"
#include "game.h"
#include "particles.h"

enum { ACCELERATION = 1600, CHARGE_SECONDS = 6 };

static void leave_exhaust(ArcadeWorld *world, ArcadeRun *run, const ArcadePose *pose)
{
    Vec2 way = vec2_turn(pose->facing, dice_between(run, -0.3f, 0.3f));
    Vec2 tail = vec2_along(pose->position, pose->facing, -12);
    particles_spark(world, tail, vec2_scale(way, -160), (ArcadeColour){110, 170, 255});
}

static void release_nova(ArcadeWorld *world, ArcadeRun *run, Vec2 position)
{
    ArcadeNova nova = arcade_nova_default();
    nova.pose = pose_at(position, nova.pose.facing);
    arcade_nova_spawn(world, &nova);
    run->charge = 0;
    run->shake = 1;
    arcade_sound_emit(world, (ArcadeSound){ARCADE_NOISE_NOVA});
}

ARCADE_SYSTEM(Steer, it)
{
    if (vec2_length(it.helm->thrust) > 0) {
        Vec2 way = vec2_unit(it.helm->thrust);
        float turn = vec2_dot(vec2_side(it.pose->facing), way);
        if (vec2_dot(it.pose->facing, way) < 0)
            turn = turn < 0 ? -1 : 1;
        it.pose->facing = vec2_turn(it.pose->facing, 14 * turn * it.dt);
        it.motion->velocity = vec2_along(it.motion->velocity, way, (float)ACCELERATION * it.dt);
        leave_exhaust(it.world, it.run, it.pose);
    }
    it.pose->position = inside_arena(it.pose->position, 28);
    if (it.entity == arcade_ship_first(it.world))
        it.run->lure = it.pose->position;
    it.run->second_lure = it.pose->position;

    it.run->shake *= 0.9f;
    it.run->charge = clamp(it.run->charge + it.dt / (float)CHARGE_SECONDS, 0, 1);
    if (it.helm->nova && it.run->charge == 1)
        release_nova(it.world, it.run, it.pose->position);
}
