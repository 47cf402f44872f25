/* The game in a browser. */
#include "session.h"

static bool start(ArcadeWorld *world, int argc, char **argv)
{
    (void)argc;
    (void)argv;
    return session_start(world);
}

static const ArcadeWorld_Program program = {
    .bind = session_bind, .start = start, .frame = session_frame, .stop = session_stop};
ARCADE_MAIN(program)
