/* How enemies hunt. scenes/enemies.scene.yaml has their kinds. */
#include "game.h"

enum { NEIGHBOURS = 12, ELBOW_ROOM = 5 };

/* Towards the nearer ship, and away from the neighbours: the harder, the closer and larger they are. */
ARCADE_SYSTEM(Swarm, it)
{
    Vec2 here = it.pose->position, push = {0, 0};
    float room = it.look->radius + (float)ELBOW_ROOM;
    int neighbours = 0;
    ARCADE_EACH_NEAR (it.near_map, Near, other, here.x, here.y, room + ARCADE_LARGEST_ENEMY) {
        float radius = arcade_look_peek(it.look_map, other.entity)->radius;
        float overlap = room + radius - sqrtf(other.distance_squared);
        if (overlap <= 0 || other.entity == it.entity)
            continue;
        Vec2 away = vec2_between(arcade_pose_peek(it.pose_map, other.entity)->position, here);
        push = vec2_along(push, vec2_unit(away), overlap * radius / it.look->radius);
        if (++neighbours == NEIGHBOURS)
            break;
    }
    Vec2 first = vec2_between(here, it.run->lure), second = vec2_between(here, it.run->second_lure);
    Vec2 inward = vec2_unit(vec2_dot(second, second) < vec2_dot(first, first) ? second : first);
    Vec2 wanted = vec2_scale(vec2_turn(inward, it.hunter->swirl), it.hunter->speed);
    it.motion->velocity = vec2_along(vec2_mix(it.motion->velocity, wanted, 2 * it.dt), push, 90 * it.dt);
}

/* A system of its own, because Swarm reads the poses of others, and so may not write any. */
ARCADE_SYSTEM(Face, it)
{
    it.pose->facing = vec2_unit(vec2_along(it.pose->facing, it.motion->velocity, 0.1f * it.dt));
    it.pose->position = inside_arena(it.pose->position, it.look->radius);
}
