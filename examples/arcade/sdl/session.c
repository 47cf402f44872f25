#include "session.h"

#include "game.h"

enum { MOMENTS_REWOUND_PER_SECOND = 40 };

static void announce(Session *session, const char *notice)
{
    session->hud.notice = notice;
    session->notice_seconds = 2;
}

static void restart(Session *session)
{
    game_start(session->world, SDL_GetPerformanceCounter());
    history_clear(&session->history);
    session->hud.paused = false;
    session->notice_seconds = 0;
}

Session session_begin(ArcadeWorld *world)
{
    Session session = {.world = world, .autopilot = true};
    restart(&session);
    announce(&session, "STEER TO TAKE OVER");
    return session;
}

void session_end(Session *session)
{
    history_clear(&session->history);
}

/* Saves or loads. The cause of a failure goes to stderr, from here or from the world's on_error. */
static bool use_save_file(ArcadeWorld *world, WeftStatus (*use)(ArcadeWorld *, const char *path))
{
    char *directory = SDL_GetPrefPath("Weft", "arcade");
    char *path = NULL;
    bool named = directory && SDL_asprintf(&path, "%squick.save", directory) >= 0;
    if (!named)
        SDL_Log("arcade: no place for the save: %s", SDL_GetError());
    bool done = named && use(world, path) == WEFT_OK;
    SDL_free(path);
    SDL_free(directory);
    return done;
}

static void load(Session *session)
{
    bool loaded = use_save_file(session->world, arcade_world_load);
    if (loaded)
        history_clear(&session->history);
    announce(session, loaded ? "LOADED" : "COULD NOT LOAD");
}

void session_press(Session *session, SDL_Keysym key)
{
    switch (key.sym) {
    case SDLK_SPACE:
        arcade_controls_get(session->world)->nova = !session->hud.paused;
        break;
    case SDLK_p:
        session->hud.paused = !session->hud.paused;
        break;
    case SDLK_TAB:
        session->autopilot = !session->autopilot;
        break;
    case SDLK_RETURN:
        restart(session);
        break;
    case SDLK_F5:
        announce(session, use_save_file(session->world, arcade_world_save) ? "SAVED" : "COULD NOT SAVE");
        break;
    case SDLK_F9:
        load(session);
        break;
    default:
        break;
    }
}

static float held(SDL_Scancode key, SDL_Scancode alternative)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return keys[key] || keys[alternative] ? 1 : 0;
}

static void steer(Session *session)
{
    ArcadeControls *controls = arcade_controls_get(session->world);
    controls->thrust.x = held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
    controls->thrust.y = held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - held(SDL_SCANCODE_UP, SDL_SCANCODE_W);
    if (vec2_length(controls->thrust) > 0)
        session->autopilot = false;
    controls->autopilot = session->autopilot;
}

void session_advance(Session *session, float seconds)
{
    steer(session);
    session->hud.rewinding = SDL_GetKeyboardState(NULL)[SDL_GetScancodeFromKey(SDLK_r)];
    if (session->hud.rewinding) {
        session->rewind_seconds += seconds;
        while (session->rewind_seconds > 0) {
            history_rewind(&session->history, session->world);
            session->rewind_seconds -= 1.0f / (float)MOMENTS_REWOUND_PER_SECOND;
        }
    } else if (!session->hud.paused) {
        /* Recording stops with the ship, so that a rewind can always reach back before its end. */
        if (!game_over(session->world))
            history_record(&session->history, session->world);
        arcade_update(session->world, seconds);
    }

    session->hud.history = (float)session->history.count / (float)HISTORY_MOMENTS;
    session->notice_seconds -= seconds;
    if (session->notice_seconds < 0)
        session->hud.notice = NULL;
}
