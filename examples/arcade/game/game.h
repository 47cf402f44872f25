/* The game without a screen or a keyboard. Set the Controls singleton and call game_play_alone. */
#ifndef ARCADE_GAME_H
#define ARCADE_GAME_H

#include "vec2.h"

/* The arena has its origin at the top left. The camera shows a part of it. */
enum { ARENA_WIDTH = 2400, ARENA_HEIGHT = 1440, VIEW_WIDTH = 1280, VIEW_HEIGHT = 720 };

#define STEP_SECONDS (1.0f / 60)

/* Takes the ship, the enemies and the waves from this packed scene from now on. A failure keeps the last. */
bool game_open_scene(ArcadeWorld *world, const char *path);
void game_close_scene(ArcadeWorld *world);

/* Replaces what the world holds with a new game. */
void game_start(ArcadeWorld *world, uint64_t seed);

/* Adds the second player's ship to a new game. The two share the score and the nova, which starts charged. */
void game_add_second_ship(ArcadeWorld *world);

/* Updates the world with Controls as the first player's input. In a match, the session does that. */
bool game_play_alone(ArcadeWorld *world, float seconds);

/* Spawns a prefab of the scene. If there is none of that name, it says so, and each pointer is NULL. */
ArcadeComponents game_spawn(ArcadeWorld *world, const char *prefab, ArcadePose pose);

static inline bool game_over(const ArcadeWorld *world)
{
    return arcade_ship_count(world) == 0;
}

static inline Vec2 inside_arena(Vec2 point, float margin)
{
    return (Vec2){clamp(point.x, margin, (float)ARENA_WIDTH - margin),
                  clamp(point.y, margin, (float)ARENA_HEIGHT - margin)};
}

static inline ArcadePose pose_at(Vec2 position, Vec2 facing)
{
    return (ArcadePose){.position = position, .previous = position, .facing = facing};
}

#endif
