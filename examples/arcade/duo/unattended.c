#include "game.h"
#include "play.h"
#include "session.h"
#include "window.h"

#include <inttypes.h>
#include <stdio.h>

/* The pads hold still for longer than a rollback reaches, so that the last frame is guessed right. */
enum { STILL_FRAMES = 20, NOVA_FRAME = 30, MOST_WAITS = 30 * RATE };

/* Stands in for a player, who changes their mind often, so that the other machine guesses wrong. */
static ArcadePad made_up_pad(uint32_t player, uint32_t frame, uint32_t frames)
{
    if (frame + STILL_FRAMES >= frames)
        return (ArcadePad){0};
    uint32_t bits = (frame / 3 * 2 + player) * 2654435761U >> 16;
    return (ArcadePad){.x = (int8_t)((int)(bits % 3) - 1),
                       .y = (int8_t)((int)(bits / 3 % 3) - 1),
                       .nova = player == GUEST && frame == NOVA_FRAME};
}

static void print_frame(const Match *match)
{
    printf("frame %" PRIu32 " has the hash %016" PRIx64 "\n", weft_session_frame(match->session),
           arcade_world_hash(match->world));
}

static bool is_over(const Match *match, uint32_t frames)
{
    return weft_session_confirmed(match->session) >= frames + STILL_FRAMES && match->dependants == 0;
}

static bool play_live(Match *match, uint32_t frames)
{
    bool printed = false;
    for (int waits = 0; !match->failed && !is_over(match, frames);) {
        line_wait_for_tick(&match->line, match->session, RATE);
        arcade_controls_get(match->world)->pad =
            made_up_pad(match->number, weft_session_frame(match->session), frames);
        waits = match_step(match) ? 0 : waits + 1;
        if (waits == MOST_WAITS) {
            printf("nobody answers\n");
            return false;
        }
        if (!printed && weft_session_frame(match->session) >= frames) {
            print_frame(match);
            printed = true;
        }
    }
    WeftSessionStats stats = weft_session_stats(match->session);
    printf("rollbacks %" PRIu64 ", waits %" PRIu64 ", novas heard %" PRIu32 "\n", stats.rollbacks,
           stats.waits, arcade_speaker_peek(match->world)->counts[ARCADE_NOISE_NOVA]);
    return true;
}

/* Plays it all, and then goes back. */
static bool play_replay(Match *match, uint32_t frame)
{
    while (match_step(match))
        continue;
    WeftReplayInfo info = weft_session_replay_info(match->session);
    printf("played %" PRIu32 " frames, and checked %" PRIu32 "\n", info.end - info.first,
           info.checked - info.first);
    if (info.verdict != WEFT_REPLAY_AGREES) {
        printf("%s\n", info.text);
        return false;
    }
    if (weft_session_seek(match->session, frame) != WEFT_OK)
        return false;
    print_frame(match);
    return true;
}

bool play_unattended(Match *match, uint32_t frames)
{
    bool replay = arcade_session_peek(match->world)->role == ARCADE_ROLE_REPLAY;
    if (!(replay ? play_replay(match, frames) : play_live(match, frames)))
        return false;
    char path[32];
    (void)snprintf(path, sizeof path, "duo-%" PRIu32 ".bmp", replay ? 0 : match->number);
    match_close(match);
    return window_open_picture(VIEW_WIDTH, VIEW_HEIGHT) && session_draw(match->world) &&
           window_write_picture(path);
}
