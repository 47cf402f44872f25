/* The dedicated server. It has no window, and runs until it is stopped. */
#include "line.h"
#include "rules.h"

#include <stdio.h>
#include <string.h>
#include <weft/scene.h>

typedef struct Server {
    Line line;     /* first, so that a Server serves as the `user` of line_send too */
    long visits;   /* it stops once so many players have left; 0: never */
    long finished; /* how many have */
} Server;

static bool read_option(Server *server, const char *option, const char *value)
{
    if (strcmp(option, "--host") == 0)
        return line_read_address(&server->line, value);
    if (strcmp(option, "--visits") == 0)
        return line_read_number(value, 1, 1000000, &server->visits);
    return line_read_option(&server->line, option, value);
}

static void on_event(const WeftSessionEvent *event, void *user)
{
    Server *server = user;
    server->finished += event->kind == WEFT_SESSION_LEFT;
    printf("%s\n", event->text);
}

static bool serve(Server *server, GameWorld *world)
{
    WeftSession *session = game_server_create(
        world, &(WeftSessionDesc){.send = line_send, .on_event = on_event, .user = server});
    if (!session)
        return false;
    while (!server->visits || server->finished < server->visits) {
        line_wait_for_tick(&server->line, session, RATE);
        weft_session_step(session, NULL);
        GAME_EACH (world, Visitor, it)
            weft_session_set_view(session, it.owner->player, (double[]){it.position->x, it.position->y},
                                  GAME_SIGHT);
    }
    weft_session_destroy(session);
    return true;
}

int main(int argc, char **argv)
{
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    Server server = {.line = line_on_loopback(PORT)};
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 == argc || !read_option(&server, argv[i], argv[i + 1])) {
            (void)fputs("usage: fair_server [--host ADDRESS] [OPTION...]\n" LINE_USAGE
                        "  --visits N        stop once so many players have left\n",
                        stderr);
            return 2;
        }
    }
    GameWorld *world = open_fair();
    WeftScene *scene = world ? weft_scene_open(game_world_manager(world), "fair.scene") : NULL;
    bool served = scene && weft_scene_place(scene) && line_open(&server.line, WEFT_SERVER, WEFT_SERVER) &&
                  serve(&server, world);
    line_close(&server.line);
    weft_scene_close(scene);
    game_world_destroy(world);
    return !served;
}
