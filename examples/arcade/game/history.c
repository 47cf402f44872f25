#include "history.h"

void history_record(History *history, ArcadeWorld *world)
{
    uint32_t step = arcade_run_peek(world)->step;
    if (step < history->due_step)
        return;
    WeftSnapshot **moment = &history->moments[history->next];
    if (!*moment)
        *moment = arcade_snapshot_create(world);
    if (!*moment || arcade_snapshot_take(world, *moment) != WEFT_OK) {
        history_clear(history);
        return;
    }
    history->next = (history->next + 1) % HISTORY_MOMENTS;
    history->count += history->count < HISTORY_MOMENTS;
    history->due_step = step + STEPS_PER_MOMENT;
}

bool history_rewind(History *history, ArcadeWorld *world)
{
    size_t latest = (history->next + HISTORY_MOMENTS - 1) % HISTORY_MOMENTS;
    if (history->count == 0 || arcade_snapshot_restore(world, history->moments[latest]) != WEFT_OK)
        return false;
    history->next = latest;
    history->count--;
    history->due_step = 0;
    return true;
}

void history_clear(History *history)
{
    for (size_t i = 0; i < HISTORY_MOMENTS; i++)
        arcade_snapshot_destroy(history->moments[i]);
    *history = (History){0};
}
