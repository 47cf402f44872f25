/* The arcade on autopilot, from when it first has as many entities as the row's size. A frame is an update
 * and all of the game's drawing, for a display that does nothing. */
#include "display.h"
#include "game.h"
#include "screen.h"
#include "suite.h"

#include <stdlib.h>

enum { SEED = 1, MOST_STEPS = 60 * 120 };

typedef struct Arcade {
    ArcadeWorld *world;
    WeftSnapshot *start;
    Screen screen;
} Arcade;

Texture display_texture(const Rgba *pixels, int side, Blend blend)
{
    (void)pixels, (void)side, (void)blend;
    return 1;
}

void display_drop_textures(void)
{
}

void display_begin(Rgba background)
{
    (void)background;
}

void display_fill(Box box, Rgba colour)
{
    (void)box, (void)colour;
}

void display_sprite(const Sprite *sprite)
{
    (void)sprite;
}

static void open_plain(BenchTrial *trial)
{
    Arcade *arcade = trial->state = bench_array(1, sizeof *arcade);
    ArcadeWorld *world = arcade->world = arcade_world_create(NULL);
    bench_require(game_open_scene(world, ARCADE_SCENE) && screen_make(&arcade->screen),
                  "the arcade to start");
    game_start(world, SEED);
    arcade_controls_get(world)->pad.autopilot = true;
    for (int step = 0; arcade_entity_count(world) < trial->size; step++)
        bench_require(game_play_alone(world, STEP_SECONDS) && step < MOST_STEPS, "that many entities");
    arcade->start = arcade_snapshot_create(world);
    bench_require(arcade_snapshot_take(world, arcade->start) == WEFT_OK, "a snapshot");
    trial->units = trial->size / 50 + 1;
}

static void open_recorded(BenchTrial *trial)
{
    open_plain(trial);
    peer_record(arcade_world_manager(((Arcade *)trial->state)->world), BUDGET);
}

static void go_back(BenchTrial *trial)
{
    Arcade *arcade = trial->state;
    bench_require(arcade_snapshot_restore(arcade->world, arcade->start) == WEFT_OK, "a restore");
}

static void play(BenchTrial *trial)
{
    Arcade *arcade = trial->state;
    for (size_t frame = 0; frame < trial->units; frame++) {
        game_play_alone(arcade->world, STEP_SECONDS);
        screen_draw_world(&arcade->screen, arcade->world);
    }
}

static uint64_t checksum(BenchTrial *trial)
{
    return arcade_world_hash(((Arcade *)trial->state)->world);
}

static void close_arcade(BenchTrial *trial)
{
    Arcade *arcade = trial->state;
    arcade_snapshot_destroy(arcade->start);
    game_close_scene(arcade->world);
    arcade_world_destroy(arcade->world);
    free(arcade);
}

const BenchContender arcade_recorded = {open_recorded, go_back, play, checksum, close_arcade};
const BenchContender arcade_plain = {open_plain, go_back, play, checksum, close_arcade};
