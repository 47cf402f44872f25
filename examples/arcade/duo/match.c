#include "match.h"

#include "game.h"
#include "session.h"

#include <stdio.h>

/* Both players start from the same world. */
enum { SEED = 1 };

static void on_event(const WeftSessionEvent *event, void *user)
{
    static const char *const notices[] = {
        [WEFT_SESSION_JOINED] = "SOMEONE HAS COME",
        [WEFT_SESSION_LEFT] = "SOMEONE HAS GONE",
        [WEFT_SESSION_REFUSED] = "THE GAMES DIFFER",
        [WEFT_SESSION_DESYNC] = "THE WORLDS DIFFER",
    };
    Match *match = user;
    printf("%s\n", event->text);
    session_announce(arcade_session_get(match->world), notices[event->kind]);
    if (event->kind != WEFT_SESSION_JOINED && event->kind != WEFT_SESSION_LEFT)
        match->failed = true;
    else if (event->player > match->number)
        match->dependants += event->kind == WEFT_SESSION_JOINED ? 1 : -1;
}

bool match_open(Match *match, ArcadeWorld *world, const Options *options)
{
    *match = (Match){.line = options->line, .world = world, .number = (uint32_t)options->number};
    WeftSessionDesc desc = {.players = 2,
                            .local = match->number,
                            .delay = 2,
                            .send = line_send,
                            .on_event = on_event,
                            .user = match};
    if (options->replay) {
        arcade_session_get(world)->role = ARCADE_ROLE_REPLAY;
        match->session = arcade_replay_open(world, options->replay);
        return match->session != NULL;
    }
    bool plays = match->number < FIRST_SPECTATOR;
    arcade_session_get(world)->role = plays ? ARCADE_ROLE_PLAYER : ARCADE_ROLE_SPECTATOR;
    *arcade_controls_get(world) = (ArcadeControls){.pad.autopilot = true, .player = match->number == GUEST};
    game_start(world, SEED);
    game_add_second_ship(world);
    if (!line_open(&match->line, match->number, HOST))
        return false;
    match->session = arcade_peer_create(world, &desc);
    return match->session &&
           (!*options->record || weft_session_record(match->session, options->record) == WEFT_OK);
}

void match_close(Match *match)
{
    weft_session_destroy(match->session);
    match->session = NULL;
    line_close(&match->line);
}

bool match_step(Match *match)
{
    line_poll(&match->line, match->session);
    ArcadePad pad = arcade_controls_peek(match->world)->pad;
    bool advanced = weft_session_step(match->session, &pad);
    if (advanced)
        arcade_controls_get(match->world)->pad.nova = false;
    return advanced;
}
