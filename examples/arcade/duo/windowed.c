#include "game.h"
#include "play.h"
#include "session.h"
#include "speaker.h"
#include "window.h"

#include <stdio.h>
#include <weft/inspector.h>

enum { SEEK_FRAMES = 10 };

static void press(Match *match, ArcadeSession *session, Key key)
{
    bool replay = session->role == ARCADE_ROLE_REPLAY;
    if (session->role == ARCADE_ROLE_PLAYER)
        session_fly(match->world, key);
    else if (key == KEY_AUTOPILOT)
        arcade_controls_get(match->world)->player ^= 1;
    else if (replay && key == KEY_PAUSE)
        session->paused = !session->paused;
    else if (replay && key == KEY_RESTART)
        weft_session_seek(match->session, weft_session_replay_info(match->session).first);
}

static void seek(Match *match, ArcadeSession *session, bool forward)
{
    uint32_t frame = weft_session_frame(match->session);
    WeftReplayInfo info = weft_session_replay_info(match->session);
    uint32_t room = forward ? info.end - frame : frame - info.first;
    uint32_t leap = room < SEEK_FRAMES ? room : SEEK_FRAMES;
    weft_session_seek(match->session, forward ? frame + leap : frame - leap);
    char notice[sizeof session->notice];
    (void)snprintf(notice, sizeof notice, "FRAME %lu", (unsigned long)weft_session_frame(match->session));
    session_announce(session, notice);
}

static void tick(Match *match, ArcadeSession *session)
{
    bool replay = session->role == ARCADE_ROLE_REPLAY;
    session->notice_seconds -= STEP_SECONDS;
    if (replay && display_held(KEY_LEFT) != display_held(KEY_RIGHT))
        seek(match, session, display_held(KEY_RIGHT));
    else if (!session->paused && !match_step(match) && !match->failed &&
             weft_session_frame(match->session) == 0)
        session_announce(session, "WAITING FOR THE OTHERS");
}

bool play_in_window(Match *match)
{
    if (!window_open(VIEW_WIDTH, VIEW_HEIGHT))
        return false;
    speaker_open();
    static const char *const titles[] = {"Weft arcade: first player", "Weft arcade: second player",
                                         "Weft arcade: spectator"};
    ArcadeSession *session = arcade_session_get(match->world);
    if (session->role != ARCADE_ROLE_REPLAY)
        window_arrange(titles[match->number < FIRST_SPECTATOR ? match->number : FIRST_SPECTATOR],
                       (int)match->number);
    do {
        weft_inspector_poll(arcade_world_manager(match->world));
        for (Key key; (key = display_next_press()) != KEY_NONE;) {
            if (key == KEY_QUIT)
                return true;
            press(match, session, key);
        }
        session_fly(match->world, KEY_NONE);
        /* A machine that cannot keep up still draws. */
        for (int i = 0; i < 4 && line_tick_is_due(&match->line, RATE); i++)
            tick(match, session);
        speaker_play(arcade_speaker_peek(match->world));
    } while (session_draw(match->world));
    return false;
}
