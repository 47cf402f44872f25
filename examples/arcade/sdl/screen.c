#include "screen.h"

#include "dice.h"
#include "game.h"

enum { STARS = 260, TILE = 80 };

bool screen_open(Screen *screen, SDL_Renderer *renderer)
{
    screen->renderer = renderer;
    return renderer && SDL_RenderSetLogicalSize(renderer, VIEW_WIDTH, VIEW_HEIGHT) == 0 &&
           SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND) == 0 &&
           sprites_make(&screen->sprites, renderer) && font_make(&screen->fine, renderer, 9) &&
           font_make(&screen->medium, renderer, 24) && font_make(&screen->large, renderer, 60);
}

void screen_fill(const Screen *screen, SDL_FRect area, SDL_Color colour)
{
    SDL_SetRenderDrawColor(screen->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectF(screen->renderer, &area);
}

static float wrap(float value, float period)
{
    return value - period * floorf(value / period);
}

/* The same stars each frame. The dimmer they are, the slower they pass. */
static void draw_stars(const Screen *screen, Vec2 camera)
{
    ArcadeRun sky = {.dice = 1};
    for (int i = 0; i < STARS; i++) {
        float closeness = dice_between(&sky, 0.1f, 0.6f);
        float x = wrap(dice_between(&sky, 0, VIEW_WIDTH) - camera.x * closeness, VIEW_WIDTH);
        float y = wrap(dice_between(&sky, 0, VIEW_HEIGHT) - camera.y * closeness, VIEW_HEIGHT);
        float size = closeness > 0.45f ? 2 : 1;
        screen_fill(screen, (SDL_FRect){x, y, size, size},
                    (SDL_Color){170, 190, 255, (Uint8)(50 + 200 * closeness)});
    }
}

static void draw_floor(const Screen *screen, Vec2 camera)
{
    const SDL_Color seam = {70, 90, 220, 40}, wall = {120, 130, 255, 255};
    float left = (float)VIEW_WIDTH / 2.0f - camera.x, top = (float)VIEW_HEIGHT / 2.0f - camera.y;
    screen_fill(screen, (SDL_FRect){left, top, ARENA_WIDTH, ARENA_HEIGHT}, (SDL_Color){9, 10, 28, 255});
    for (int x = 0; x <= ARENA_WIDTH; x += TILE)
        screen_fill(screen, (SDL_FRect){left + (float)x, top, 1, ARENA_HEIGHT},
                    x % ARENA_WIDTH ? seam : wall);
    for (int y = 0; y <= ARENA_HEIGHT; y += TILE)
        screen_fill(screen, (SDL_FRect){left, top + (float)y, ARENA_WIDTH, 1},
                    y % ARENA_HEIGHT ? seam : wall);
}

void screen_draw_world(const Screen *screen, ArcadeWorld *world)
{
    arcade_phase_run(world, ARCADE_PHASE_DRAW, 0);

    Vec2 camera = arcade_camera_peek(world)->centre;
    SDL_SetRenderDrawColor(screen->renderer, 2, 2, 8, 255);
    SDL_RenderClear(screen->renderer);
    draw_floor(screen, camera);
    draw_stars(screen, camera);
    ARCADE_EACH_EVENT (world, Stamp, it)
        sprites_draw(&screen->sprites, it.stamp);
    arcade_stamp_clear(world);
}
