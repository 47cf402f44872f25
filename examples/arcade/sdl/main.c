/* The game on a desktop. */
#include "game.h"
#include "headless.h"
#include "session.h"
#include "window.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weft/inspector.h>

/* The demo ends in the middle of a nova. */
enum { DEMO_STEPS = 1607, MOST_STEPS = 1000000 };

static void stop(ArcadeWorld *world)
{
    session_stop(world);
    window_close();
}

static bool begin(ArcadeWorld *world, int argc, char **argv)
{
    bool inspect = argc == 2 && strcmp(argv[1], "--inspect") == 0;
    bool headless = argc >= 2 && argc <= 3 && strcmp(argv[1], "--headless") == 0;
    char *rest = "";
    long steps = argc == 3 ? strtol(argv[2], &rest, 10) : DEMO_STEPS;
    if ((argc > 1 && !inspect && !headless) || *rest || steps < 1 || steps > MOST_STEPS) {
        (void)fprintf(stderr, "usage: arcade [--inspect | --headless [STEPS]], with STEPS from 1 to %d\n",
                      MOST_STEPS);
        return false;
    }
    if (!arcade_content_peek(world)->scene)
        return false;
    if (!headless && !window_possible()) {
        printf("There is no display, so the game plays itself.\n");
        headless = true;
    }
    if (headless) {
        arcade_session_get(world)->over = true;
        return play_headless(world, (int)steps);
    }
    if (inspect && !weft_inspector_start(arcade_world_manager(world), NULL))
        return false;
    return window_open(VIEW_WIDTH, VIEW_HEIGHT) && session_start(world);
}

/* After a start that fails, Weft calls no stop. */
static bool start(ArcadeWorld *world, int argc, char **argv)
{
    bool begun = begin(world, argc, argv);
    if (!begun)
        stop(world);
    return begun;
}

static bool frame(ArcadeWorld *world)
{
    weft_inspector_poll(arcade_world_manager(world)); /* a paused or rewinding game calls no update */
    return !arcade_session_peek(world)->over && session_frame(world);
}

static const ArcadeWorld_Program program = {
    .bind = session_bind, .start = start, .frame = frame, .stop = stop, .desc = {.threads = 2}};
ARCADE_MAIN(program)
