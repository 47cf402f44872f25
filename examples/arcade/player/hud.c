#include "hud.h"

#include "game.h"
#include "history.h"

#include <stdio.h>

enum { MARGIN = 24, TOP_BAR = 68, BOTTOM_BAR = 32, GAUGE_WIDTH = 130, MIDDLE = VIEW_WIDTH / 2 };

static const Rgba white = {240, 248, 255, 255}, dim = {135, 150, 205, 255}, gold = {255, 215, 100, 255},
                  green = {70, 235, 170, 255}, red = {255, 80, 100, 255}, blue = {110, 180, 255, 255},
                  violet = {180, 130, 255, 255}, shade = {3, 4, 14, 215};

static void draw_figure(const Screen *screen, float x, Align align, const char *label, size_t value)
{
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%u", (unsigned)value);
    font_draw(&screen->fine, (Vec2){x, 13}, align, dim, label);
    font_draw(&screen->medium, (Vec2){x, 31}, align, white, digits);
}

static void draw_gauge(const Screen *screen, int place, const char *label, float share, Rgba colour)
{
    float x = (float)MIDDLE - (float)GAUGE_WIDTH / 2.0f + (float)place * (GAUGE_WIDTH + MARGIN);
    font_draw(&screen->fine, (Vec2){x, 20}, ALIGN_LEFT, colour, label);
    display_fill((Box){x, 38, GAUGE_WIDTH, 8}, (Rgba){colour.r, colour.g, colour.b, 50});
    display_fill((Box){x, 38, (float)GAUGE_WIDTH * share, 8}, colour);
}

static void draw_top_bar(const Screen *screen, const ArcadeWorld *world)
{
    const ArcadeRun *run = arcade_run_peek(world);
    WeftEntity ship = arcade_camera_peek(world)->ship;
    ArcadeHealth health = arcade_health_get_or(world, ship, (ArcadeHealth){0});
    float hull = (float)health.points / (float)ARCADE_FULL_HULL;

    display_fill((Box){0, 0, VIEW_WIDTH, TOP_BAR}, shade);
    draw_figure(screen, MARGIN, ALIGN_LEFT, "SCORE", run->score);
    draw_figure(screen, 250, ALIGN_LEFT, "WAVE", run->wave);
    draw_gauge(screen, -1, "HULL", hull, hull > 0.3f ? green : red);
    draw_gauge(screen, 0, run->charge < 1 ? "NOVA" : "NOVA READY", run->charge,
               run->charge < 1 ? blue : white);
    if (arcade_session_peek(world)->role == ARCADE_ROLE_ALONE)
        draw_gauge(screen, 1, "REWIND", history_fullness(world), violet);
    draw_figure(screen, VIEW_WIDTH - 180, ALIGN_RIGHT, "ENEMIES", arcade_enemy_count(world));
    draw_figure(screen, VIEW_WIDTH - MARGIN, ALIGN_RIGHT, "ENTITIES", arcade_entity_count(world));
}

static void draw_keys(const Screen *screen, ArcadeRole role, bool autopilot)
{
    bool alone = role == ARCADE_ROLE_ALONE, flies = alone || role == ARCADE_ROLE_PLAYER;
    bool replay = role == ARCADE_ROLE_REPLAY;
    const struct {
        bool works;
        const char *key, *action;
    } keys[] = {
        {flies, "ARROWS OR WASD", "FLY"},
        {flies, "SPACE", "NOVA"},
        {alone, "HOLD R", "REWIND"},
        {replay, "HOLD LEFT OR RIGHT", "SEEK"},
        {alone || replay, "P", "PAUSE"},
        {alone, "F5", "SAVE"},
        {alone, "F9", "LOAD"},
        {flies, "TAB", autopilot ? "AUTOPILOT ON " : "AUTOPILOT OFF"},
        {!flies, "TAB", "OTHER SHIP"},
        {alone || replay, "ENTER", "RESTART"},
#ifndef __EMSCRIPTEN__
        {true, "ESC", "QUIT"},
#endif
    };
    display_fill((Box){0, VIEW_HEIGHT - BOTTOM_BAR, VIEW_WIDTH, BOTTOM_BAR}, shade);
    Vec2 at = {MARGIN, VIEW_HEIGHT - 21};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (!keys[i].works)
            continue;
        font_draw(&screen->fine, at, ALIGN_LEFT, gold, keys[i].key);
        at.x += font_width(&screen->fine, keys[i].key) + 12;
        font_draw(&screen->fine, at, ALIGN_LEFT, dim, keys[i].action);
        at.x += font_width(&screen->fine, keys[i].action) + 41;
    }
}

static void draw_banner(const Screen *screen, Rgba colour, const char *title, const char *advice)
{
    display_fill((Box){0, 140, VIEW_WIDTH, 160}, shade);
    font_draw(&screen->large, (Vec2){MIDDLE, 166}, ALIGN_CENTRE, colour, title);
    font_draw(&screen->medium, (Vec2){MIDDLE, 252}, ALIGN_CENTRE, dim, advice);
}

void hud_draw(const Screen *screen, const ArcadeWorld *world)
{
    const ArcadeSession *session = arcade_session_peek(world);
    const char *notice = session->notice_seconds > 0 ? session->notice : NULL;
    if (session->rewinding) {
        display_fill((Box){0, 0, VIEW_WIDTH, VIEW_HEIGHT}, (Rgba){110, 60, 255, 45});
        notice = history_fullness(world) > 0 ? "REWINDING" : "NO FURTHER BACK";
    } else if (session->paused) {
        draw_banner(screen, white, "PAUSED", "P TO GO ON");
    } else if (game_over(world)) {
        draw_banner(screen, red, "GAME OVER",
                    session->role == ARCADE_ROLE_ALONE ? "ENTER TO RESTART OR HOLD R TO REWIND"
                                                       : "ESC TO QUIT");
    }
    if (notice) {
        float width = font_width(&screen->medium, notice) + 2 * MARGIN;
        display_fill((Box){(float)MIDDLE - width / 2, VIEW_HEIGHT - 112, width, 48}, shade);
        font_draw(&screen->medium, (Vec2){MIDDLE, VIEW_HEIGHT - 100}, ALIGN_CENTRE, gold, notice);
    }
    draw_top_bar(screen, world);
    draw_keys(screen, session->role, arcade_controls_peek(world)->pad.autopilot);
}
