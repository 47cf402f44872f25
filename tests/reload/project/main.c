/* Each frame prints the game's state, and then waits for a line of input. */
#include "game.weft.h"
#include "libraries.h"

#include <stdio.h>

static int version(void)
{
    return 1;
}

static int (*const this_code)(void) = version;
static int frames_of_this_build;

static bool start(GameWorld *world, int argc, char **argv)
{
    if (argc > 1) {
        printf("cannot %s\n", argv[1]);
        return false;
    }
    game_entity_destroy(world, game_entity_create(world));
    GameSession *session = game_session_get(world);
    session->window = window_open();
    session->first_code = &this_code;
    session->ship = game_entity_create(world);
    game_position_set(world, session->ship, (GamePosition){.x = 0, .y = 500});
    game_health_add(world, session->ship);
    for (int i = 0; i < 50000; i++)
        game_position_add(world, game_entity_create(world));
    return true;
}

/* Not static, and the C library has a function of this name too. */
void bind(GameWorld *world)
{
    game_session_get(world)->binds++;
}

static bool frame(GameWorld *world)
{
    game_update(world, 1);
    GameSession *session = game_session_get(world);
    char ship[256];
    weft_entity_format(game_world_manager(world), session->ship, ship, sizeof ship);
    printf("frame=%d|own_frames=%d|binds=%d|calls=%d|window=%d|version=%d|first_version=%d|entities=%d|"
           "wind=%d|hash=%llu|ship=%s\n",
           ++session->frames, ++frames_of_this_build, session->binds, count_call(),
           window_is_open(session->window), version(), (*(int (*const *)(void))session->first_code)(),
           (int)game_entity_count(world), (int)game_wind_get(world)->speed,
           (unsigned long long)game_world_hash(world), ship);
    (void)fflush(stdout);
    return getchar() != EOF;
}

static void stop(GameWorld *world)
{
    printf("stopped after %d frames\n", game_session_get(world)->frames);
}

static const GameWorld_Program program = {
    .start = start, .bind = bind, .frame = frame, .stop = stop, .desc = {.threads = 3}};
GAME_MAIN(program)
