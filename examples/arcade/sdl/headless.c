#include "play.h"

#include "game.h"
#include "history.h"
#include "hud.h"

#include <inttypes.h>
#include <stdio.h>

#define SCREENSHOT "arcade.bmp"

enum { SEED = 1 };

static bool write_screenshot(ArcadeWorld *world, Hud hud)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, VIEW_WIDTH, VIEW_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    if (!surface)
        return false;
    Screen screen;
    bool written = screen_open(&screen, SDL_CreateSoftwareRenderer(surface));
    if (written) {
        screen_draw_world(&screen, world);
        hud_draw(&screen, world, hud);
        SDL_RenderPresent(screen.renderer);
        written = SDL_SaveBMP(surface, SCREENSHOT) == 0;
    }
    if (screen.renderer)
        SDL_DestroyRenderer(screen.renderer);
    SDL_FreeSurface(surface);
    return written;
}

bool play_headless(ArcadeWorld *world, int steps)
{
    History history = {0};
    size_t most_entities = 0, most_enemies = 0;
    game_start(world, SEED);
    arcade_controls_get(world)->autopilot = true;

    Uint64 start = SDL_GetPerformanceCounter();
    for (int step = 0; step < steps; step++) {
        history_record(&history, world);
        arcade_update(world, STEP_SECONDS);
        most_entities = SDL_max(most_entities, arcade_entity_count(world));
        most_enemies = SDL_max(most_enemies, arcade_enemy_count(world));
    }
    double seconds = (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
    Hud hud = {.history = (float)history.count / (float)HISTORY_MOMENTS};
    history_clear(&history);

    const ArcadeRun *run = arcade_run_peek(world);
    printf("played      %.0f s on autopilot, to wave %" PRIu32 " and %" PRIu32 " points\n",
           (double)((float)steps * STEP_SECONDS), run->wave, run->score);
    printf("at most     %zu entities, %zu enemies\n", most_entities, most_enemies);
    printf("per step    %.3f ms, snapshots for rewinding included\n", 1000 * seconds / steps);
    printf("hash        %016" PRIx64 "\n", arcade_world_hash(world));
    if (!write_screenshot(world, hud))
        return false;
    printf("screenshot  " SCREENSHOT ", in the working directory\n");
    return true;
}
