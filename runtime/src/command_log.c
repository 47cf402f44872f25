#include "command_log.h"

#include "report.h"
#include "system.h"

bool weft_log_init(WeftCommandLog *log, WeftManager *manager, unsigned lane_count)
{
    WeftLane *lanes = weft_allocate(manager->memory, lane_count * sizeof *lanes, _Alignof(WeftLane));
    *log = (WeftCommandLog){.lanes = lanes, .lane_count = lane_count, .pages = {.memory = manager->memory}};
    for (unsigned lane = 0; lanes && lane < lane_count; lane++)
        lanes[lane].buffer = (WeftCommandBuffer){.schema = manager->schema, .pages = &log->pages};
    return lanes != NULL;
}

WeftRecording weft_log_call(WeftCommandLog *log, WeftRun *run, unsigned lane)
{
    const WeftSystem *system = &run->manager->systems[run->system];
    WeftCommandBuffer *buffer = run->buffer = &log->lanes[lane].buffer;
    buffer->first_handle = weft_first_system_handle(run->system, system->deferred_count);
    buffer->most_created = 0;
    buffer->visit = WEFT_NO_VISIT;
    WeftClip mark = weft_tape_mark(&buffer->tape);
    weft_turn_call(run, lane);
    return (WeftRecording){weft_tape_since(&buffer->tape, mark), (uint32_t)buffer->most_created,
                           buffer->failed};
}

void weft_log_add_turn(WeftCommandLog *log, const WeftRun *run, const WeftRecording *recordings,
                       uint32_t count, uint32_t most)
{
    size_t listed = log->clip_count;
    uint32_t most_created = 0;
    for (const WeftRecording *recording = recordings; recording < recordings + count; recording++) {
        if (recording->most_created > most_created)
            most_created = recording->most_created;
        log->failed |= recording->failed;
        if (log->failed || !recording->clip.size)
            continue;
        log->failed = !WEFT_GROW_AHEAD(run->manager, log->clips, log->clip_count + 1);
        if (!log->failed)
            log->clips[log->clip_count++] = recording->clip;
    }
    if (log->clip_count > listed)
        log->most_clips += most;
    run->manager->systems[run->system].deferred_count += most_created;
}

/* Keeps enough for as many commands under any split, so that a warm frame allocates nothing. Failing at that
 * loses nothing. */
static void empty(WeftCommandLog *log, WeftManager *manager)
{
    size_t bytes = 0;
    for (unsigned lane = 0; lane < log->lane_count; lane++) {
        WeftCommandBuffer *buffer = &log->lanes[lane].buffer;
        bytes += buffer->tape.size;
        buffer->failed = false;
        weft_tape_erase(&buffer->tape, &log->pages);
    }
    if (log->lane_count > 1 && !log->failed && !manager->memory->fixed &&
        WEFT_GROW_AHEAD(manager, log->clips, log->most_clips))
        weft_pages_reserve(&log->pages, bytes / WEFT_PAGE_BYTES + log->lane_count);
    log->clip_count = log->most_clips = 0;
    log->failed = false;
}

bool weft_log_apply(WeftCommandLog *log, WeftManager *manager)
{
    if (!log->clip_count && !log->failed)
        return true;
    /* Which commands found room depends on the threads' timing, so none of them may count. */
    bool failed = log->failed;
    bool ok = true;
    for (size_t i = 0; !failed && i < log->clip_count; i++)
        ok &= weft_commands_apply(manager, log->clips[i], &log->handles, &log->staging);
    empty(log, manager);
    return failed ? weft_out_of_memory(manager, "the commands of parallel systems, which are dropped") : ok;
}
