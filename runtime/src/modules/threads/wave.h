/* Turns of parallel systems that may run at the same time, cut into tasks for the pool. */
#ifndef WEFT_WAVE_H
#define WEFT_WAVE_H

#include "modules/commands/apply.h"
#include "modules/commands/record.h"
#include "modules/events/events.h"
#include "modules/threads/pool.h"

#include <weft/internal/modules/threads.h>

static inline const WeftParallelInfo *weft_parallel_info(const WeftManager *manager, WeftSystemId id)
{
    return (const WeftParallelInfo *)manager->schema->modules[WEFT_MODULE_THREADS].table + id;
}

/* How many of these systems, from the first, form a chain. Those among them that have no turn are no part of
 * it. */
uint32_t weft_chain_length(const WeftManager *manager, const WeftSystemId *ids, uint32_t count);

/* Calls the loops of a chain's turns, which all have the same blocks. It spoils the runs' blocks. */
void weft_chain_call(WeftRun *runs, uint32_t count, unsigned thread_index);

/* The commands of a stretch of parallel systems. Each thread records on a stream of its own, and the log
 * lists the ranges of those in the order that one thread would have recorded them. */

/* One thread's, which shares no cache line with another's. */
typedef struct WeftThreadBuffer {
    _Alignas(WEFT_CACHE_LINE) WeftCommandBuffer buffer;
} WeftThreadBuffer;

typedef struct WeftLoggedRange {
    WeftRange range;
    WeftSystemId system; /* that recorded it */
} WeftLoggedRange;

typedef struct WeftCommandLog {
    WeftThreadBuffer *buffers; /* each thread's lanes in turn */
    uint32_t lane_count;
    unsigned thread_count;
    WeftPagePool pages;
    WeftLoggedRange *ranges;
    size_t range_count;
    size_t max_ranges; /* that the same commands could have come in, under another split */
    bool failed;
    bool broke_off; /* it has failed because a task did not come to its end */
    WeftHandles handles;
    WeftScratch scratch;
} WeftCommandLog;

/* What one call of a system's loop recorded. */
typedef struct WeftRecording {
    WeftRange range;
    uint32_t max_created; /* by one visit */
    bool failed;
} WeftRecording;

/* False: out of memory, not yet reported. */
bool weft_log_init(WeftCommandLog *log, WeftManager *manager, unsigned thread_count);

/* Calls the loops of a chain's turns, with that thread's buffers. Each thread may be in a call at once. What
 * those that record have recorded goes to `recordings`, `stride` apart. */
void weft_log_call(WeftCommandLog *log, WeftRun *runs, uint32_t count, unsigned thread_index,
                   WeftRecording *recordings, size_t stride);

/* Applies all or, if memory ran out for any, none; and empties the log. False: a failure was reported. */
bool weft_log_apply(WeftCommandLog *log, WeftManager *manager);

/* Drops what was recorded. */
void weft_log_empty(WeftCommandLog *log, WeftManager *manager);

/* Estimating how long a parallel system will take. That decides who runs it, and never the result. */

/* A thread is worth waking for this much work. */
#define WEFT_SHARE_NS 25000

typedef struct WeftCost {
    float ns_per_item;
    uint32_t untimed_turns; /* still to go: reading the clock would show in a very short turn */
} WeftCost;

#define WEFT_UNKNOWN_COST ((WeftCost){5, 0})

/* A bound on the visits that takes no counting, and is never 0. */
static inline float weft_items_of(const WeftManager *manager, WeftSystemId id)
{
    const WeftReaderInfo *reader = weft_reader_info(manager->schema, id);
    if (reader) {
        uint32_t event = weft_event_id(manager->schema, reader->event);
        size_t passed = weft_event_find_number(manager, event, weft_events(manager)->readers[id].first);
        return (float)(weft_event_queue(manager, event)->count - passed + 1);
    }
    const WeftSystemInfo *info = manager->systems[id].info;
    uint32_t items = info->query.columns ? weft_view(manager, WEFT_ENTITIES)->count : 0;
    for (uint32_t i = 0; i < info->query.all; i++) {
        uint32_t count = weft_view(manager, info->query.columns[i])->count;
        items = count < items ? count : items;
    }
    return (float)(items + 1);
}

static inline float weft_cost_estimate(const WeftCost *cost, const WeftManager *manager, WeftSystemId id)
{
    return cost->ns_per_item * weft_items_of(manager, id);
}

/* The systems of a chain are timed together. */
static inline void weft_costs_record(WeftCost *costs, const WeftRun *runs, uint32_t count, uint64_t ns)
{
    float items = 0;
    for (uint32_t i = 0; i < count; i++)
        items += weft_items_of(runs[i].manager, runs[i].system);
    for (uint32_t i = 0; i < count; i++)
        costs[runs[i].system] = (WeftCost){(float)(ns + 1) / items, ns < WEFT_SHARE_NS / 4 ? 15 : 0};
}

/* Lists the recordings of a chain's tasks, which lie as weft_log_call has put them, and ends its turns. */
void weft_log_end_chain(WeftCommandLog *log, const WeftRun *runs, uint32_t count,
                        const WeftRecording *recordings, size_t stride, uint32_t task_count,
                        uint32_t most_tasks);

typedef struct WeftWave {
    WeftManager *manager;
    WeftCommandLog *log;
    WeftPool *pool;
    WeftCost *costs; /* by system id */
    WeftRun *turns;
    uint32_t turn_count;
    struct WeftWaveChain *chains; /* a turn that is in none counts as a chain of one */
    uint32_t chain_count;
    struct WeftWaveTask *tasks;
    uint32_t task_capacity;
    uint32_t first_task;       /* of those that the pool has in hand */
    WeftRecording *recordings; /* by lane, then by task */
    uint32_t max_pieces;       /* that the turns are cut into, beyond one each */
    unsigned char *claims;     /* how the turns use each value, numbered as in WeftParallelInfo.uses */
} WeftWave;

/* Takes all the memory that a wave can need, and starts the workers. False: out of memory, not yet reported.
 */
bool weft_wave_start(WeftWave *wave, WeftManager *manager, WeftCommandLog *log, WeftJobs jobs);

/* Whether the system writes what the wave reads or writes, or reads what it writes. */
bool weft_wave_conflicts(const WeftWave *wave, WeftSystemId id);

/* Adds a chain that does not conflict, whose turns have been begun at the end of `turns`. */
void weft_wave_add(WeftWave *wave, uint32_t count);

/* Runs and ends the turns, and leaves the wave empty. */
void weft_wave_run(WeftWave *wave);

/* The same for a wave of one turn, which is split level by level. */
void weft_wave_run_levels(WeftWave *wave);

/* For a wave that the calling thread has jumped out of: waits for the workers, and drops its turns. */
void weft_wave_abandon(WeftWave *wave);

#endif
