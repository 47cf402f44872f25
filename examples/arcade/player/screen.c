#include "screen.h"

#include "dice.h"
#include "game.h"

enum { STARS = 260, TILE = 80 };

bool screen_make(Screen *screen)
{
    display_drop_textures();
    return sprites_make(&screen->sprites) && font_make(&screen->fine, 9) && font_make(&screen->medium, 24) &&
           font_make(&screen->large, 60);
}

static float wrap(float value, float period)
{
    return value - period * floorf(value / period);
}

/* The same stars each frame. The dimmer they are, the slower they pass. */
static void draw_stars(Vec2 camera)
{
    ArcadeRun sky = {.dice = 1};
    for (int i = 0; i < STARS; i++) {
        float closeness = dice_between(&sky, 0.1f, 0.6f);
        float x = wrap(dice_between(&sky, 0, VIEW_WIDTH) - camera.x * closeness, VIEW_WIDTH);
        float y = wrap(dice_between(&sky, 0, VIEW_HEIGHT) - camera.y * closeness, VIEW_HEIGHT);
        float size = closeness > 0.45f ? 2 : 1;
        display_fill((Box){x, y, size, size}, (Rgba){170, 190, 255, (uint8_t)(50 + 200 * closeness)});
    }
}

static void draw_floor(Vec2 camera)
{
    const Rgba seam = {70, 90, 220, 40}, wall = {120, 130, 255, 255};
    float left = (float)VIEW_WIDTH / 2.0f - camera.x, top = (float)VIEW_HEIGHT / 2.0f - camera.y;
    display_fill((Box){left, top, ARENA_WIDTH, ARENA_HEIGHT}, (Rgba){9, 10, 28, 255});
    for (int x = 0; x <= ARENA_WIDTH; x += TILE)
        display_fill((Box){left + (float)x, top, 1, ARENA_HEIGHT}, x % ARENA_WIDTH ? seam : wall);
    for (int y = 0; y <= ARENA_HEIGHT; y += TILE)
        display_fill((Box){left, top + (float)y, ARENA_WIDTH, 1}, y % ARENA_HEIGHT ? seam : wall);
}

void screen_draw_world(const Screen *screen, ArcadeWorld *world)
{
    arcade_phase_run(world, ARCADE_PHASE_DRAW, 0);

    Vec2 camera = arcade_camera_peek(world)->centre;
    display_begin((Rgba){2, 2, 8, 255});
    draw_floor(camera);
    draw_stars(camera);
    ARCADE_EACH_EVENT (world, Stamp, it)
        sprites_draw(&screen->sprites, it.stamp);
    arcade_stamp_clear(world);
}
