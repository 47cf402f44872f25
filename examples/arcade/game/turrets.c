#include "turrets.h"

#include "dice.h"
#include "game.h"
#include "grid.h"

enum { ORBIT_RADIUS = 44, RANGE = 420, CANDIDATES = 16 };

/* The cosine and sine of a full turn divided by the index. */
static const Vec2 spacings[MOST_TURRETS + 1] = {
    [3] = {-0.5f, 0.866f}, [4] = {0, 1},           [5] = {0.309f, 0.951f},
    [6] = {0.5f, 0.866f},  [7] = {0.623f, 0.782f}, [8] = {0.707f, 0.707f},
};

void turrets_mount(ArcadeWorld *world, WeftEntity ship, unsigned count)
{
    const ArcadePose *hull = arcade_pose_get(world, ship);
    if (!hull)
        return;
    ARCADE_EACH_SOURCE (world, MountedOn, ship, old)
        arcade_entity_destroy(world, old.entity);

    Vec2 direction = hull->facing;
    for (unsigned i = 0; i < count; i++) {
        ArcadeTurret turret = arcade_turret_default();
        turret.orbit.direction = direction;
        turret.pose = pose_at(vec2_along(hull->position, direction, ORBIT_RADIUS), direction);
        arcade_mounted_on_link(world, arcade_turret_spawn(world, &turret), ship);
        direction =
            vec2_along(vec2_scale(direction, spacings[count].x), vec2_side(direction), spacings[count].y);
    }
}

ARCADE_SYSTEM(Carry, it)
{
    const ArcadePose *hull = arcade_pose_get(it.world, it.mounted_on);
    it.orbit->direction = vec2_turn(it.orbit->direction, 1.5f * it.dt);
    it.pose->previous = it.pose->position;
    it.pose->position = vec2_along(hull->position, it.orbit->direction, ORBIT_RADIUS);
}

/* Any one of the closest few, so that the turrets spread their fire. */
static WeftEntity pick_target(const ArcadeGrid *grid, ArcadeRun *run, Vec2 from)
{
    const ArcadeResident *found[CANDIDATES];
    for (int reach = RANGE / 6; reach <= RANGE; reach += RANGE / 6) {
        size_t count = grid_touching(grid, from, (float)reach, found, CANDIDATES);
        if (count > 0)
            return found[(size_t)dice_between(run, 0, (float)count) % count]->enemy;
    }
    return WEFT_NO_ENTITY;
}

/* The link ends by itself when the target dies. */
ARCADE_SYSTEM(Aim, it)
{
    const ArcadePose *target = arcade_pose_get(it.world, it.aimed_at);
    Vec2 wanted = it.pose->facing;
    if (target && vec2_within(it.pose->position, target->position, RANGE))
        wanted = vec2_unit(vec2_between(it.pose->position, target->position));
    else
        arcade_aimed_at_link(it.world, it.entity, pick_target(it.grid, it.run, it.pose->position));
    it.pose->facing = vec2_unit(vec2_mix(it.pose->facing, wanted, 0.55f));
}
