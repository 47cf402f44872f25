/* Plays the game: circles the arena's middle, shies from enemies, and fires the nova when pressed hard. */
#include "game.h"

enum { SIGHT = 240, DANGER = 130, CROWD = 15 };

ARCADE_SYSTEM(Autopilot, it)
{
    if (!it.controls->autopilot)
        return;
    Vec2 here = it.pose->position;
    Vec2 inward = vec2_between(here, (Vec2){(float)ARENA_WIDTH / 2.0f, (float)ARENA_HEIGHT / 2.0f});
    Vec2 thrust = vec2_along(vec2_side(vec2_unit(inward)), inward, vec2_length(inward) / 150000);
    int close = 0;
    ARCADE_EACH_NEAR (it.near_map, Near, enemy, here.x, here.y, SIGHT) {
        Vec2 away = vec2_between(arcade_pose_get(it.world, enemy.entity)->position, here);
        float distance = vec2_length(away) + 1;
        thrust = vec2_along(thrust, away, 1500 / (distance * distance * distance));
        close += distance < (float)DANGER;
    }
    it.controls->thrust = vec2_along(thrust, it.pose->facing, 1.5f);
    if (close > CROWD)
        it.controls->nova = true;
}
