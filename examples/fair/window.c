/* A client at the keyboard: the arrows walk, and Space takes from a chest. The title lists the bag. */
#include "client.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>

enum { ZOOM = 3, MARGIN = 48 };

/* Without a display SDL may still start, with a driver that shows nothing. */
bool window_is_possible(void)
{
    SDL_SetMainReady();
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
    bool possible = SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
    if (!possible)
        SDL_Quit();
    return possible;
}

/* False once the player quits. */
static bool take_presses(const Client *client)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key =
            event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if (key == SDLK_SPACE)
            client_take(client);
    }
    return true;
}

static GamePad read_pad(void)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (GamePad){(int8_t)(down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT]),
                     (int8_t)(down[SDL_SCANCODE_DOWN] - down[SDL_SCANCODE_UP])};
}

bool play_in_window(Client *client)
{
    Image screen = client->canvas.screen;
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_Texture *texture = NULL;
    if (SDL_CreateWindowAndRenderer(ZOOM * screen.width, ZOOM * screen.height, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) == 0 &&
        SDL_RenderSetLogicalSize(renderer, screen.width, screen.height) == 0)
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB24, SDL_TEXTUREACCESS_STREAMING,
                                    screen.width, screen.height);
    if (!texture)
        (void)fprintf(stderr, "fair_client: %s\n", SDL_GetError());
    else /* so that two windows do not hide each other */
        SDL_SetWindowPosition(window, MARGIN + (int)client->player % 2 * (ZOOM * screen.width + MARGIN),
                              MARGIN);
    while (texture && take_presses(client)) {
        client_step(client, read_pad());
        char title[256] = "Calling the server";
        if (client_visitor(client) != WEFT_NO_ENTITY)
            client_describe_bag(client, title, sizeof title);
        SDL_SetWindowTitle(window, title);
        client_draw(client);
        SDL_UpdateTexture(texture, NULL, screen.rgb, 3 * screen.width);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
    }
    bool opened = texture != NULL;
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return opened;
}
