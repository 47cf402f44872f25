/* The game for two, over UDP. */
#include "play.h"
#include "session.h"
#include "window.h"

#include <stdio.h>
#include <weft/inspector.h>

enum { DEMO_FRAMES = 300 };

static bool play(Match *match, const Options *options)
{
    if (options->inspect && !weft_inspector_start(arcade_world_manager(match->world), NULL))
        return false;
    if (options->frames)
        return play_unattended(match, (uint32_t)options->frames);
    if (window_possible())
        return play_in_window(match);
    printf("There is no display, so the game plays itself.\n");
    return play_unattended(match, DEMO_FRAMES);
}

int main(int argc, char **argv)
{
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    Options options;
    if (!options_read(&options, argc, argv))
        return 2;
    ArcadeWorld *world = arcade_world_create(NULL);
    if (!world)
        return 1;
    session_bind(world);
    Match match = {0};
    bool played =
        arcade_content_peek(world)->scene && match_open(&match, world, &options) && play(&match, &options);
    match_close(&match);
    session_stop(world);
    arcade_world_destroy(world);
    window_close();
    return !played || match.failed;
}
