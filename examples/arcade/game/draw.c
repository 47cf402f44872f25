/* The Draw phase turns the world into Stamp events in screen coordinates, and changes nothing else but the
 * camera. A front end runs it once a frame, shows the stamps and clears them. */
#include "game.h"

/* How far the view reaches beyond the arena. */
enum { PAST_WALL = 100 };

/* A frame falls between two steps, and shows things that far along. */
static Vec2 position_now(const ArcadeWorld *world, const ArcadePose *pose)
{
    return vec2_mix(pose->previous, pose->position, arcade_phase_alpha(world, ARCADE_PHASE_SIMULATE));
}

/* That player's ship, or else any, or else none. */
static WeftEntity ship_of(ArcadeWorld *world, uint32_t player)
{
    ARCADE_EACH (world, Owner, it) {
        if (it.owner->player == player)
            return it.entity;
    }
    return arcade_ship_first(world);
}

ARCADE_SYSTEM(Follow, it)
{
    const Vec2 inset = {(float)VIEW_WIDTH / 2.0f - (float)PAST_WALL,
                        (float)VIEW_HEIGHT / 2.0f - (float)PAST_WALL};
    it.camera->ship = ship_of(it.world, it.controls->player);
    const ArcadePose *ship = arcade_pose_get(it.world, it.camera->ship);
    Vec2 focus = ship ? position_now(it.world, ship) : it.run->lure;
    focus.x = clamp(focus.x, inset.x, (float)ARENA_WIDTH - inset.x);
    focus.y = clamp(focus.y, inset.y, (float)ARENA_HEIGHT - inset.y);

    Vec2 jolt = {(float)(it.run->step % 3) - 1, (float)(it.run->step % 4) / 1.5f - 1};
    it.camera->centre = vec2_along(focus, jolt, ship ? 5 * it.run->shake : 0);
}

ARCADE_SYSTEM(Paint, it)
{
    Vec2 offset = vec2_between(it.camera->centre, position_now(it.world, it.pose));
    float margin = 2 * it.look->radius;
    if (fabsf(offset.x) > (float)VIEW_WIDTH / 2.0f + margin ||
        fabsf(offset.y) > (float)VIEW_HEIGHT / 2.0f + margin)
        return;

    ArcadeStamp stamp = {
        .look = *it.look,
        .position = {(float)VIEW_WIDTH / 2.0f + offset.x, (float)VIEW_HEIGHT / 2.0f + offset.y},
        .facing = it.pose->facing,
        .opacity = 1,
    };
    if (it.life) {
        float spent = it.life->age / it.life->span;
        stamp.opacity = 1 - spent * spent;
    }
    if (it.health && it.health->flash > 0)
        stamp.look.colour = arcade_ship_has(it.world, it.entity) ? (ArcadeColour){255, 60, 60}
                                                                 : (ArcadeColour){255, 255, 255};
    arcade_stamp_emit(it.world, stamp);
}
