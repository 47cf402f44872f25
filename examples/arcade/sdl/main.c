#include "play.h"

#include <SDL.h>
#include <stdio.h>

/* The demo ends in the middle of a nova. */
enum { DEMO_STEPS = 2538, MOST_STEPS = 1000000 };

/* Without a display SDL may still start, with a driver that shows nothing. */
static bool open_display(void)
{
#ifdef __linux__
    /* With none of these set, SDL would try Wayland, whose library prints an error. */
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("XDG_RUNTIME_DIR") &&
        !SDL_getenv("SDL_VIDEODRIVER"))
        return false;
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

int main(int argc, char **argv)
{
    bool headless = argc > 1;
    char *rest = "";
    long steps = argc > 2 ? SDL_strtol(argv[2], &rest, 10) : DEMO_STEPS;
    if (argc > 3 || (headless && SDL_strcmp(argv[1], "--headless") != 0) || *rest || steps < 1 ||
        steps > MOST_STEPS) {
        fprintf(stderr, "usage: arcade [--headless [STEPS]], with STEPS from 1 to %d\n", MOST_STEPS);
        return 2;
    }
    if (!headless && !open_display()) {
        printf("There is no display, so the game plays itself.\n");
        headless = true;
    }

    ArcadeWorld *world =
        arcade_world_create(&(WeftWorldDesc){.threads = (unsigned)SDL_min(SDL_GetCPUCount(), 4)});
    if (!world)
        return 1;
    bool played = headless ? play_headless(world, (int)steps) : play_in_window(world);
    if (!played)
        fprintf(stderr, "arcade: %s\n", SDL_GetError());
    arcade_world_destroy(world);
    SDL_Quit();
    return played ? 0 : 1;
}
