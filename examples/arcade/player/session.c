#include "session.h"

#include "game.h"
#include "history.h"
#include "hud.h"

#include <stdio.h>
#include <time.h>

enum { MOMENTS_REWOUND_PER_SECOND = 40 };

void session_announce(ArcadeSession *session, const char *notice)
{
    (void)snprintf(session->notice, sizeof session->notice, "%s", notice);
    session->notice_seconds = 2;
}

static void open_scene(ArcadeWorld *world)
{
    const char *path = display_scene_path();
    if (path)
        game_open_scene(world, path);
    arcade_session_get(world)->scene_age = 0;
}

/* The scene and the snapshots, if there are any, are those of the world before the reload. */
void session_bind(ArcadeWorld *world)
{
    history_clear(world);
    game_close_scene(world);
    open_scene(world);
}

static void restart(ArcadeWorld *world, ArcadeSession *session)
{
    game_start(world, (uint64_t)time(NULL));
    history_clear(world);
    session->paused = false;
    session->notice_seconds = 0;
}

bool session_start(ArcadeWorld *world)
{
    ArcadeSession *session = arcade_session_get(world);
    restart(world, session);
    session_announce(session, "STEER TO TAKE OVER");
    session->clock = display_seconds();
    arcade_controls_get(world)->pad.autopilot = true;
    return arcade_content_peek(world)->scene != NULL;
}

void session_stop(ArcadeWorld *world)
{
    history_clear(world);
    game_close_scene(world);
}

/* The cause of a failure goes to stderr, from the display or from the world's on_error. */
static bool save(ArcadeWorld *world)
{
    const char *path = display_save_path();
    return path && arcade_world_save(world, path) == WEFT_OK && display_keep_save();
}

static bool load(ArcadeWorld *world)
{
    const char *path = display_save_path();
    if (!path || arcade_world_load(world, path) != WEFT_OK)
        return false;
    history_clear(world);
    return true;
}

static void press(ArcadeWorld *world, ArcadeSession *session, Key key)
{
    switch (key) {
    case KEY_PAUSE:
        session->paused = !session->paused;
        break;
    case KEY_RESTART:
        restart(world, session);
        break;
    case KEY_SAVE:
        session_announce(session, save(world) ? "SAVED" : "COULD NOT SAVE");
        break;
    case KEY_LOAD:
        session_announce(session, load(world) ? "LOADED" : "COULD NOT LOAD");
        break;
    default:
        session_fly(world, key);
        break;
    }
}

void session_fly(ArcadeWorld *world, Key pressed)
{
    ArcadePad *pad = &arcade_controls_get(world)->pad;
    if (pressed == KEY_NOVA)
        pad->nova = !arcade_session_peek(world)->paused;
    pad->x = (int8_t)(display_held(KEY_RIGHT) - display_held(KEY_LEFT));
    pad->y = (int8_t)(display_held(KEY_DOWN) - display_held(KEY_UP));
    pad->autopilot = pad->autopilot != (pressed == KEY_AUTOPILOT) && !pad->x && !pad->y;
}

static void advance(ArcadeWorld *world, ArcadeSession *session, float seconds)
{
    session->notice_seconds -= seconds;
    session->rewinding = display_held(KEY_REWIND);
    if (session->rewinding) {
        session->rewind_seconds += seconds;
        while (session->rewind_seconds > 0) {
            history_rewind(world);
            session->rewind_seconds -= 1.0f / (float)MOMENTS_REWOUND_PER_SECOND;
        }
    } else if (!session->paused) {
        /* Recording stops with the ship, so that a rewind can always reach back before its end. */
        if (!game_over(world))
            history_record(world);
        game_play_alone(world, seconds);
    }
}

bool session_draw(ArcadeWorld *world)
{
    /* Statics start again at a hot reload, so an edit to a drawing shows at once. */
    static Screen screen;
    static bool made;
    made = made || screen_make(&screen);
    if (!made)
        return false;
    screen_draw_world(&screen, world);
    hud_draw(&screen, world);
    display_end();
    return true;
}

bool session_frame(ArcadeWorld *world)
{
    ArcadeSession *session = arcade_session_get(world);
    double now = display_seconds();
    float seconds = (float)(now - session->clock);
    session->clock = now;

#ifdef WEFT_HOT_RELOAD
    /* An edit to a scene compiles nothing, so no reload tells of it. */
    session->scene_age += seconds;
    if (session->scene_age > 0.5f)
        open_scene(world);
#endif
    for (Key key; (key = display_next_press()) != KEY_NONE;) {
        if (key == KEY_QUIT)
            return false;
        press(world, session, key);
    }
    session_fly(world, KEY_NONE);
    advance(world, session, seconds);
    return session_draw(world);
}
