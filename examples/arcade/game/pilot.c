/* Sets each ship's helm from its player's pad. The autopilot takes over when asked, or when they have left.
 */
#include "game.h"

enum { SIGHT = 240, DANGER = 130, CROWD = 15 };

/* Circles the arena's middle, shies from enemies, and fires the nova when pressed hard. */
static ArcadeHelm autopilot(ArcadeWorld *world, const ArcadeNear_Map *enemies, const ArcadePose *pose)
{
    Vec2 here = pose->position;
    Vec2 inward = vec2_between(here, (Vec2){(float)ARENA_WIDTH / 2.0f, (float)ARENA_HEIGHT / 2.0f});
    Vec2 thrust = vec2_along(vec2_side(vec2_unit(inward)), inward, vec2_length(inward) / 150000);
    int close = 0;
    ARCADE_EACH_NEAR (enemies, Near, enemy, here.x, here.y, SIGHT) {
        Vec2 away = vec2_between(arcade_pose_get(world, enemy.entity)->position, here);
        float distance = vec2_length(away) + 1;
        thrust = vec2_along(thrust, away, 1500 / (distance * distance * distance));
        close += distance < (float)DANGER;
    }
    return (ArcadeHelm){.thrust = vec2_along(thrust, pose->facing, 1.5f), .nova = close > CROWD};
}

ARCADE_SYSTEM(Pilot, it)
{
    size_t player = it.owner->player;
    bool present =
        player < sizeof it.players->input / sizeof *it.players->input && it.players->present[player];
    ArcadePad pad = present ? it.players->input[player] : (ArcadePad){.autopilot = true};
    *it.helm =
        pad.autopilot ? autopilot(it.world, it.near_map, it.pose) : (ArcadeHelm){.thrust = {pad.x, pad.y}};
    it.helm->nova = it.helm->nova || pad.nova;
}
