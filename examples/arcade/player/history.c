#include "history.h"

void history_record(ArcadeWorld *world)
{
    ArcadeHistory *history = arcade_history_get(world);
    uint32_t step = arcade_run_peek(world)->step;
    if (history->count > 0 && step - history->latest_step < STEPS_PER_MOMENT)
        return;
    WeftSnapshot **moment = &history->moments[history->next % ARCADE_HISTORY_MOMENTS];
    if (!*moment)
        *moment = arcade_snapshot_create(world);
    if (!*moment || arcade_snapshot_take(world, *moment) != WEFT_OK) {
        history_clear(world);
        return;
    }
    history->next = (history->next + 1) % ARCADE_HISTORY_MOMENTS;
    history->count += history->count < ARCADE_HISTORY_MOMENTS;
    history->latest_step = step;
}

bool history_rewind(ArcadeWorld *world)
{
    ArcadeHistory *history = arcade_history_get(world);
    uint32_t latest = (history->next + ARCADE_HISTORY_MOMENTS - 1) % ARCADE_HISTORY_MOMENTS;
    if (history->count == 0 || arcade_snapshot_restore(world, history->moments[latest]) != WEFT_OK)
        return false;
    history->next = latest;
    history->count--;
    return true;
}

float history_fullness(const ArcadeWorld *world)
{
    return (float)arcade_history_peek(world)->count / ARCADE_HISTORY_MOMENTS;
}

void history_clear(ArcadeWorld *world)
{
    ArcadeHistory *history = arcade_history_get(world);
    for (size_t i = 0; i < ARCADE_HISTORY_MOMENTS; i++)
        arcade_snapshot_destroy(history->moments[i]);
    *history = (ArcadeHistory){0};
}
