/* The display on SDL. It knows nothing of Weft, so a hot reload leaves it, and its statics, alone. */
#include "display.h"
#include "window.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>

enum { MOST_TEXTURES = 256 };

static SDL_Window *window;
static SDL_Surface *picture;
static SDL_Renderer *renderer;
static SDL_Texture *textures[MOST_TEXTURES + 1];
static Texture last_texture;

static bool check(bool ok)
{
    if (!ok)
        (void)fprintf(stderr, "arcade: %s\n", SDL_GetError());
    return ok;
}

/* Without a display SDL may still start, with a driver that shows nothing. */
bool window_possible(void)
{
#ifdef __linux__
    /* With none of these set, SDL would try Wayland, whose library prints an error. */
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("XDG_RUNTIME_DIR") &&
        !SDL_getenv("SDL_VIDEODRIVER"))
        return false;
#endif
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0;
}

static bool prepare_renderer(int width, int height)
{
    return check(renderer && SDL_RenderSetLogicalSize(renderer, width, height) == 0 &&
                 SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND) == 0);
}

bool window_open(int width, int height)
{
    window = SDL_CreateWindow("Weft arcade", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                              SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    return prepare_renderer(width, height);
}

void window_arrange(const char *title, int quarter)
{
    enum { BORDER = 40 };
    SDL_SetWindowTitle(window, title);
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0)
        return;
    int width = screen.w / 2, height = screen.h / 2;
    SDL_SetWindowSize(window, width, height - BORDER);
    SDL_SetWindowPosition(window, screen.x + quarter % 2 * width,
                          screen.y + quarter / 2 % 2 * height + BORDER);
}

bool window_open_picture(int width, int height)
{
    picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    renderer = picture ? SDL_CreateSoftwareRenderer(picture) : NULL;
    return prepare_renderer(width, height);
}

bool window_write_picture(const char *path)
{
    return check(SDL_SaveBMP(picture, path) == 0);
}

void window_close(void)
{
    if (renderer)
        SDL_DestroyRenderer(renderer);
    if (window)
        SDL_DestroyWindow(window);
    SDL_FreeSurface(picture);
    SDL_Quit();
}

Texture display_texture(const Rgba *pixels, int side, Blend blend)
{
    SDL_Texture *texture = NULL;
    if (last_texture == MOST_TEXTURES)
        SDL_SetError("there are too many textures");
    else
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side, side);
    if (!check(texture && SDL_UpdateTexture(texture, NULL, pixels, side * (int)sizeof *pixels) == 0))
        return NO_TEXTURE;
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    SDL_SetTextureBlendMode(texture, blend == BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    textures[++last_texture] = texture;
    return last_texture;
}

void display_drop_textures(void)
{
    while (last_texture != NO_TEXTURE)
        SDL_DestroyTexture(textures[last_texture--]);
}

void display_begin(Rgba background)
{
    SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, background.a);
    SDL_RenderClear(renderer);
}

void display_fill(Box box, Rgba colour)
{
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){box.x, box.y, box.width, box.height});
}

void display_sprite(const Sprite *sprite)
{
    SDL_Texture *texture = textures[sprite->texture];
    float reach = sprite->reach;
    SDL_FRect place = {sprite->x - reach, sprite->y - reach, 2 * reach, 2 * reach};
    SDL_SetTextureColorMod(texture, sprite->tint.r, sprite->tint.g, sprite->tint.b);
    SDL_SetTextureAlphaMod(texture, sprite->tint.a);
    SDL_RenderCopyExF(renderer, texture, NULL, &place, sprite->radians * 57.29578f, NULL, SDL_FLIP_NONE);
}

void display_end(void)
{
    SDL_RenderPresent(renderer);
    SDL_Delay(1); /* so as not to spin where there is no vertical sync */
}

/* A key goes by what is printed on it. W, A, S and D go by their places, on any layout. */
static const struct {
    SDL_Keycode code;
    SDL_Scancode place;
} keys[KEY_NONE] = {
    [KEY_LEFT] = {SDLK_LEFT, SDL_SCANCODE_A}, [KEY_RIGHT] = {SDLK_RIGHT, SDL_SCANCODE_D},
    [KEY_UP] = {SDLK_UP, SDL_SCANCODE_W},     [KEY_DOWN] = {SDLK_DOWN, SDL_SCANCODE_S},
    [KEY_REWIND] = {.code = SDLK_r},          [KEY_NOVA] = {.code = SDLK_SPACE},
    [KEY_PAUSE] = {.code = SDLK_p},           [KEY_AUTOPILOT] = {.code = SDLK_TAB},
    [KEY_RESTART] = {.code = SDLK_RETURN},    [KEY_SAVE] = {.code = SDLK_F5},
    [KEY_LOAD] = {.code = SDLK_F9},           [KEY_QUIT] = {.code = SDLK_ESCAPE},
};

Key display_next_press(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return KEY_QUIT;
        if (event.type != SDL_KEYDOWN || event.key.repeat)
            continue;
        for (Key key = 0; key < KEY_NONE; key++) {
            if (keys[key].code == event.key.keysym.sym)
                return key;
        }
    }
    return KEY_NONE;
}

bool display_held(Key key)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return down[SDL_GetScancodeFromKey(keys[key].code)] || down[keys[key].place];
}

double display_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* Frees the folder, which SDL has allocated. */
static const char *path_in(char *folder, const char *name)
{
    static char *path;
    SDL_free(path);
    path = NULL;
    check(folder && SDL_asprintf(&path, "%s%s", folder, name) >= 0);
    SDL_free(folder);
    return path;
}

const char *display_scene_path(void)
{
    return path_in(SDL_GetBasePath(), "arcade.scene");
}

const char *display_save_path(void)
{
    return path_in(SDL_GetPrefPath("Weft", "arcade"), "quick.save");
}

/* It is on the disk already. */
bool display_keep_save(void)
{
    return true;
}
