#include "game.h"

#include "turrets.h"

void game_start(ArcadeWorld *world, uint64_t seed)
{
    const Vec2 middle = {(float)ARENA_WIDTH / 2.0f, (float)ARENA_HEIGHT / 2.0f};

    arcade_world_clear(world);
    *arcade_run_get(world) = (ArcadeRun){.dice = seed, .lure = middle};

    ArcadeShip ship = arcade_ship_default();
    ship.pose = pose_at(middle, (Vec2){0, -1});
    turrets_mount(world, arcade_ship_spawn(world, &ship), FIRST_TURRETS);
}
