#include "game.weft.h"
#include "suite.h"

WEFT_INLINE void sow(BenchTrial *trial, uint64_t crop, bool by_name)
{
    GameRipen value = {crop};
    float seconds = random_seconds(trial);
    trial->handles[crop] =
        by_name ? weft_event_emit_after(game_world_manager(trial->state), GAME_EVENT_RIPEN, &value, seconds)
                : game_ripen_emit_after(trial->state, value, seconds);
}

WEFT_INLINE void play(BenchTrial *trial, bool by_name)
{
    GameWorld *world = trial->state;
    for (int frame = 0; frame < FRAMES_PER_STEP; frame++) {
        game_update(world, TIMER_DT);
        GAME_EACH_EVENT (world, Ripen, it) {
            note_ripe(trial, it.ripen->crop);
            sow(trial, it.ripen->crop, by_name);
        }
        game_ripen_clear(world);
        for (size_t left = cancels_per_frame(trial); left; left--) {
            size_t crop = bench_random(trial, trial->size);
            WeftTimer timer = trial->handles[crop];
            trial->tally += by_name ? weft_event_cancel(game_world_manager(world), GAME_EVENT_RIPEN, timer)
                                    : game_ripen_cancel(world, timer);
            sow(trial, crop, by_name);
        }
    }
}

static void play_typed(BenchTrial *trial)
{
    play(trial, false);
}

static void play_by_name(BenchTrial *trial)
{
    play(trial, true);
}

static void open_world(BenchTrial *trial)
{
    trial->state = game_world_create(NULL);
    bench_require(trial->state != NULL, "a world");
    for (size_t crop = 0; crop < trial->size; crop++)
        sow(trial, crop, false);
    warm_up(trial, play_typed);
}

static uint64_t count_waiting(BenchTrial *trial)
{
    return weft_event_timers(game_world_manager(trial->state), GAME_EVENT_RIPEN, NULL, NULL, 0);
}

static void close_world(BenchTrial *trial)
{
    game_world_destroy(trial->state);
}

const BenchContender timers_weft = {open_world, NULL, play_typed, count_waiting, close_world};
const BenchContender timers_by_name = {open_world, NULL, play_by_name, count_waiting, close_world};
