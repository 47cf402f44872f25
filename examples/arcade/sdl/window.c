#include "play.h"

#include "game.h"
#include "session.h"

/* Returns false once the player quits. */
static bool handle_events(Session *session)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        if (event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (pressed)
            session_press(session, event.key.keysym);
    }
    return true;
}

static void run_frames(const Screen *screen, ArcadeWorld *world)
{
    Session session = session_begin(world);
    Uint64 before = SDL_GetPerformanceCounter();
    while (handle_events(&session)) {
        Uint64 now = SDL_GetPerformanceCounter();
        session_advance(&session, (float)(now - before) / (float)SDL_GetPerformanceFrequency());
        before = now;
        screen_draw_world(screen, world);
        hud_draw(screen, world, session.hud);
        SDL_RenderPresent(screen->renderer);
        SDL_Delay(1); /* so as not to spin where there is no vertical sync */
    }
    session_end(&session);
}

bool play_in_window(ArcadeWorld *world)
{
    SDL_Window *window =
        SDL_CreateWindow("Weft arcade", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, VIEW_WIDTH,
                         VIEW_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window)
        return false;
    Screen screen;
    bool opened = screen_open(&screen, SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC));
    if (opened)
        run_frames(&screen, world);
    if (screen.renderer)
        SDL_DestroyRenderer(screen.renderer);
    SDL_DestroyWindow(window);
    return opened;
}
