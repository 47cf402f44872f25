#include "headless.h"

#include "display.h"
#include "game.h"
#include "history.h"
#include "session.h"
#include "window.h"

#include <inttypes.h>
#include <stdio.h>

#define SCREENSHOT "arcade.bmp"

enum { SEED = 1 };

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

bool play_headless(ArcadeWorld *world, int steps)
{
    size_t most_entities = 0, most_enemies = 0;
    game_start(world, SEED);
    arcade_controls_get(world)->pad.autopilot = true;

    double start = display_seconds();
    for (int step = 0; step < steps; step++) {
        history_record(world);
        game_play_alone(world, STEP_SECONDS);
        most_entities = larger(most_entities, arcade_entity_count(world));
        most_enemies = larger(most_enemies, arcade_enemy_count(world));
    }
    double seconds = display_seconds() - start;

    const ArcadeRun *run = arcade_run_peek(world);
    printf("played      %.0f s on autopilot, to wave %" PRIu32 " and %" PRIu32 " points\n",
           (double)((float)steps * STEP_SECONDS), run->wave, run->score);
    printf("at most     %zu entities, %zu enemies\n", most_entities, most_enemies);
    printf("per step    %.3f ms, snapshots for rewinding included\n", 1000 * seconds / steps);
    printf("hash        %016" PRIx64 "\n", arcade_world_hash(world));
    if (!window_open_picture(VIEW_WIDTH, VIEW_HEIGHT) || !session_draw(world) ||
        !window_write_picture(SCREENSHOT))
        return false;
    printf("screenshot  " SCREENSHOT ", in the working directory\n");
    return true;
}
