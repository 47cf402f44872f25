/* Running a wave, and logging its commands. */
#include "modules/threads/wave.h"

#include "base/error.h"
#include "modules/ordering/ordering.h"
#include "schedule/turn.h"

#include <weft/internal/walk.h>

bool weft_log_init(WeftCommandLog *log, WeftManager *manager, unsigned thread_count)
{
    uint32_t recorders = 0;
    for (WeftSystemId id = 0; id < manager->schema->system_count; id++) {
        const WeftParallelInfo *info = weft_parallel_info(manager, id);
        recorders += info->records && info->splits && info->by_blocks;
    }
    uint32_t count = WEFT_LANES(recorders) * thread_count;
    WeftThreadBuffer *buffers =
        weft_allocate(manager->memory, count * sizeof *buffers, _Alignof(WeftThreadBuffer));
    *log = (WeftCommandLog){.buffers = buffers,
                            .lane_count = WEFT_LANES(recorders),
                            .thread_count = thread_count,
                            .pages = {.memory = manager->memory}};
    for (uint32_t i = 0; buffers && i < count; i++)
        buffers[i].buffer =
            (WeftCommandBuffer){.manager = manager, .schema = manager->schema, .pages = &log->pages};
    return buffers != NULL;
}

void weft_log_call(WeftCommandLog *log, WeftRun *runs, uint32_t count, unsigned thread_index,
                   WeftRecording *recordings, size_t stride)
{
    WeftThreadBuffer *lanes = &log->buffers[(size_t)thread_index * log->lane_count];
    size_t used = 0;
    for (WeftRun *run = runs; run < runs + count; run++) {
        if (!weft_parallel_info(run->manager, run->system)->records)
            continue;
        const WeftSystem *system = &run->manager->systems[run->system];
        WeftCommandBuffer *buffer = run->context = &lanes[used].buffer;
        buffer->first_handle = weft_first_system_handle(system->number, system->deferred_count);
        buffer->max_created = 0;
        buffer->visit = WEFT_NO_VISIT;
        recordings[used++ * stride].range = weft_stream_mark(&buffer->stream);
    }
    weft_chain_call(runs, count, thread_index);
    for (size_t lane = 0; lane < used; lane++) {
        WeftCommandBuffer *buffer = &lanes[lane].buffer;
        WeftRecording *recording = &recordings[lane * stride];
        *recording = (WeftRecording){weft_stream_since(&buffer->stream, recording->range),
                                     (uint32_t)buffer->max_created, buffer->failed};
    }
}

/* There could have been `most` recordings. Also retires the turn's deferred handles. */
static void add_turn(WeftCommandLog *log, const WeftRun *run, const WeftRecording *recordings, uint32_t count,
                     uint32_t most)
{
    size_t listed = log->range_count;
    uint32_t max_created = 0;
    for (const WeftRecording *recording = recordings; recording < recordings + count; recording++) {
        if (recording->max_created > max_created)
            max_created = recording->max_created;
        log->failed |= recording->failed;
        if (log->failed || !recording->range.size)
            continue;
        log->failed = !WEFT_GROW_AHEAD(run->manager, log->ranges, log->range_count + 1);
        if (!log->failed)
            log->ranges[log->range_count++] = (WeftLoggedRange){recording->range, run->system};
    }
    if (log->range_count > listed)
        log->max_ranges += most;
    run->manager->systems[run->system].deferred_count += max_created;
}

void weft_log_end_chain(WeftCommandLog *log, const WeftRun *runs, uint32_t count,
                        const WeftRecording *recordings, size_t stride, uint32_t task_count,
                        uint32_t most_tasks)
{
    size_t lane = 0;
    for (const WeftRun *run = runs; run < runs + count; run++) {
        if (weft_parallel_info(run->manager, run->system)->records)
            add_turn(log, run, &recordings[lane++ * stride], task_count, most_tasks);
        weft_turn_end(run->manager, run->system);
    }
}

/* Keeps enough for as many commands under any split, so that a warm frame allocates nothing. Failing at that
 * loses nothing. */
void weft_log_empty(WeftCommandLog *log, WeftManager *manager)
{
    size_t bytes = 0;
    size_t buffer_count = (size_t)log->thread_count * log->lane_count;
    for (size_t i = 0; i < buffer_count; i++) {
        WeftCommandBuffer *buffer = &log->buffers[i].buffer;
        bytes += buffer->stream.size;
        buffer->failed = false;
        weft_stream_erase(&buffer->stream, &log->pages);
    }
    if (log->thread_count > 1 && !log->failed && !manager->memory->fixed &&
        WEFT_GROW_AHEAD(manager, log->ranges, log->max_ranges))
        weft_pages_reserve(&log->pages, bytes / WEFT_PAGE_BYTES + buffer_count);
    log->range_count = log->max_ranges = 0;
    log->failed = log->broke_off = false;
}

bool weft_log_apply(WeftCommandLog *log, WeftManager *manager)
{
    if (!log->range_count && !log->failed)
        return true;
    /* Which commands found room depends on the threads' timing, so none of them may count. */
    bool failed = log->failed;
    bool broke_off = log->broke_off;
    bool ok = true;
    WeftSystemId outer = manager->local_system;
    for (size_t i = 0; !failed && i < log->range_count; i++) {
        WeftSystemId id = log->ranges[i].system;
        manager->local_system = manager->systems[id].desc.local ? id : WEFT_NO_SYSTEM;
        if (!i || log->ranges[i - 1].system != id)
            weft_tell_of_deed(manager, id, false);
        ok &= weft_commands_apply(manager, log->ranges[i].range, &log->handles, &log->scratch);
        if (i + 1 == log->range_count || log->ranges[i + 1].system != id)
            weft_tell_of_deed(manager, id, true);
    }
    manager->local_system = outer;
    weft_log_empty(log, manager);
    if (broke_off)
        return weft_fail(
            manager, WEFT_ERROR_THREAD,
            "a task of desc.jobs did not come to its end, so the commands of parallel systems are dropped");
    return failed ? weft_out_of_memory(manager, "the commands of parallel systems, which are dropped") : ok;
}

#define MIN_PIECE_NS 10000.0F

enum { UNCLAIMED, READ, WRITTEN };

typedef struct WeftWaveChain {
    const WeftRun *turns;
    uint32_t count;
    float ns; /* estimated */
    uint32_t first_task;
    uint32_t task_count;
} WeftWaveChain;

typedef struct WeftWaveTask {
    uint32_t chain;
    uint32_t first_block;
    uint32_t end_block;
    uint32_t ns;
    uint32_t batches; /* of a turn that is split by levels, from `first_block` */
} WeftWaveTask;

_Static_assert(sizeof(WeftWaveChain) + sizeof(WeftCost) + sizeof(WeftRun) + sizeof(WeftWaveTask) <=
                   WEFT_TASK_BYTES,
               "see WEFT_THREADS_BYTES");
WEFT_BUDGETED(WeftRecording, WEFT_RANGE_BYTES);
WEFT_BUDGETED(WeftLoggedRange, WEFT_RANGE_BYTES);

bool weft_wave_start(WeftWave *wave, WeftManager *manager, WeftCommandLog *log, WeftJobs jobs)
{
    const WeftSchema *schema = manager->schema;
    *wave = (WeftWave){.manager = manager, .log = log};
    wave->max_pieces = WEFT_PIECES(log->thread_count);
    uint32_t turns = 0;
    for (WeftSystemId id = 0; id < schema->system_count; id++)
        turns += schema->systems[id].runner == WEFT_MODULE_THREADS;
    wave->task_capacity = turns + wave->max_pieces;
    if (!WEFT_GROW(manager, wave->chains, turns) || !WEFT_GROW(manager, wave->costs, schema->system_count) ||
        !WEFT_GROW(manager, wave->turns, turns) || !WEFT_GROW(manager, wave->tasks, wave->task_capacity) ||
        !WEFT_GROW(manager, wave->recordings, (size_t)wave->task_capacity * log->lane_count) ||
        !WEFT_GROW(manager, wave->claims, schema->column_count + schema->singleton_count))
        return false;
    for (WeftSystemId id = 0; id < schema->system_count; id++)
        wave->costs[id] = WEFT_UNKNOWN_COST;
    wave->pool = weft_pool_start(manager->memory, log->thread_count - 1, jobs);
    return wave->pool != NULL;
}

bool weft_wave_conflicts(const WeftWave *wave, WeftSystemId id)
{
    const WeftParallelInfo *info = weft_parallel_info(wave->manager, id);
    for (uint32_t i = 0; i < info->write_count + info->read_count; i++) {
        if (wave->claims[info->uses[i]] >= (i < info->write_count ? READ : WRITTEN))
            return true;
    }
    return false;
}

void weft_wave_add(WeftWave *wave, uint32_t count)
{
    WeftWaveChain chain = {.turns = &wave->turns[wave->turn_count], .count = count};
    for (const WeftRun *turn = chain.turns; turn < chain.turns + count; turn++) {
        const WeftParallelInfo *info = weft_parallel_info(wave->manager, turn->system);
        for (uint32_t i = 0; i < info->write_count + info->read_count; i++) {
            unsigned char *claim = &wave->claims[info->uses[i]];
            *claim = i < info->write_count || *claim == WRITTEN ? WRITTEN : READ;
        }
        chain.ns += weft_cost_estimate(&wave->costs[turn->system], wave->manager, turn->system);
    }
    wave->turn_count += count;
    if (count)
        wave->chains[wave->chain_count++] = chain;
}

/* A chain is cut by the blocks of its system with the most entities. */
static const WeftRun *largest_turn(const WeftWaveChain *chain)
{
    const WeftRun *largest = chain->turns;
    for (const WeftRun *turn = largest + 1; turn < chain->turns + chain->count; turn++) {
        if (weft_items_of(turn->manager, turn->system) > weft_items_of(turn->manager, largest->system))
            largest = turn;
    }
    return largest;
}

static WeftBlocks blocks_from(const WeftRun *run, uint32_t first)
{
    return weft_query_blocks(run->manager, run->query, first, run->end_block);
}

/* Gives each piece as many of the blocks that may have members. Returns how many pieces it made. */
static uint32_t cut(const WeftRun *run, WeftWaveTask *tasks, uint32_t pieces)
{
    uint32_t total = 0;
    for (WeftBlocks some = blocks_from(run, 0); some.bits; some = blocks_from(run, some.base + 64))
        total += weft_bit_count(some.bits);
    if (pieces > total)
        pieces = total;
    uint32_t made = 1;
    uint32_t passed = 0;
    for (WeftBlocks some = blocks_from(run, 0); some.bits; some = blocks_from(run, some.base + 64)) {
        uint32_t end = passed + weft_bit_count(some.bits);
        for (uint32_t start; made < pieces && (start = total * made / pieces) < end; made++) {
            for (; passed < start; passed++)
                some.bits &= some.bits - 1;
            tasks[made] = tasks[made - 1];
            tasks[made - 1].end_block = tasks[made].first_block = some.base + weft_lowest_bit(some.bits);
        }
        passed = end;
    }
    return made;
}

/* Turns that cannot be split go first, so that pieces of the others fill the time beside them. */
static uint32_t plan_tasks(WeftWave *wave, float total_ns)
{
    float piece_ns = total_ns / (float)wave->max_pieces;
    if (piece_ns < MIN_PIECE_NS)
        piece_ns = MIN_PIECE_NS;
    uint32_t count = 0;
    uint32_t spare = wave->max_pieces;
    for (int splits = 0; splits <= 1; splits++) {
        for (uint32_t index = 0; index < wave->chain_count; index++) {
            WeftWaveChain *chain = &wave->chains[index];
            if (weft_parallel_info(wave->manager, chain->turns->system)->splits != splits)
                continue;
            uint32_t pieces = splits ? (uint32_t)(chain->ns / piece_ns) : 1;
            wave->tasks[count] = (WeftWaveTask){.chain = index, .end_block = chain->turns->end_block};
            chain->first_task = count;
            chain->task_count =
                pieces > 1 && pieces <= spare ? cut(largest_turn(chain), &wave->tasks[count], pieces) : 1;
            spare -= chain->task_count - 1;
            count += chain->task_count;
        }
    }
    return count;
}

static void run_task(void *context, uint32_t index, unsigned thread_index)
{
    WeftWave *wave = context;
    index += wave->first_task;
    WeftWaveTask *task = &wave->tasks[index];
    const WeftWaveChain *chain = &wave->chains[task->chain];
    WeftRun runs[WEFT_LONGEST_CHAIN];
    for (uint32_t i = 0; i < chain->count; i++) {
        runs[i] = chain->turns[i];
        runs[i].first_block = task->first_block;
        runs[i].end_block = task->end_block;
        runs[i].blocks = task->batches;
    }
    uint64_t start = weft_clock_ns();
    weft_log_call(wave->log, runs, chain->count, thread_index, &wave->recordings[index], wave->task_capacity);
    uint64_t ns = weft_clock_ns() - start;
    task->ns = ns < UINT32_MAX ? (uint32_t)ns : UINT32_MAX;
}

static void end_chain(WeftWave *wave, const WeftWaveChain *chain)
{
    uint64_t ns = 0;
    for (uint32_t i = 0; i < chain->task_count; i++)
        ns += wave->tasks[chain->first_task + i].ns;
    weft_costs_record(wave->costs, chain->turns, chain->count, ns);
    weft_log_end_chain(wave->log, chain->turns, chain->count, &wave->recordings[chain->first_task],
                       wave->task_capacity, chain->task_count, wave->max_pieces);
    for (const WeftRun *turn = chain->turns; turn < chain->turns + chain->count; turn++) {
        const WeftParallelInfo *info = weft_parallel_info(wave->manager, turn->system);
        for (uint32_t i = 0; i < info->write_count + info->read_count; i++)
            wave->claims[info->uses[i]] = UNCLAIMED;
    }
}

/* Runs tasks that may overlap, on as many threads as that much work is worth. */
static void run_tasks(WeftWave *wave, uint32_t first, uint32_t count, float ns)
{
    float shares = ns / WEFT_SHARE_NS;
    uint32_t threads = shares < (float)count ? (uint32_t)shares : count;
    wave->first_task = first;
    if (!weft_pool_run(wave->pool, run_task, wave, count, threads ? threads - 1 : 0))
        wave->log->failed = wave->log->broke_off = true;
}

static void end_wave(WeftWave *wave)
{
    for (uint32_t i = 0; i < wave->chain_count; i++)
        end_chain(wave, &wave->chains[i]);
    wave->turn_count = wave->chain_count = 0;
}

void weft_wave_run(WeftWave *wave)
{
    float total_ns = 0;
    for (uint32_t i = 0; i < wave->chain_count; i++)
        total_ns += wave->chains[i].ns;
    run_tasks(wave, 0, plan_tasks(wave, total_ns), total_ns);
    end_wave(wave);
}

/* The tasks lie in the order of the visits, and so their commands do too. */
void weft_wave_run_levels(WeftWave *wave)
{
    WeftWaveChain *chain = wave->chains;
    const WeftLevels *levels = wave->chain_count ? weft_order_cut(chain->turns, wave->max_pieces) : NULL;
    if (!levels) {
        weft_wave_run(wave);
        return;
    }
    const WeftLevelPart *parts = levels->parts;
    chain->task_count = levels->part_count;
    for (uint32_t i = 0; i < chain->task_count; i++)
        wave->tasks[i] =
            (WeftWaveTask){.first_block = parts[i].first, .batches = parts[i + 1].first - parts[i].first};
    for (uint32_t first = 0, end = 1; first < chain->task_count; first = end++) {
        while (end < chain->task_count && !parts[end].waits)
            end++;
        run_tasks(wave, first, end - first, chain->ns);
    }
    end_wave(wave);
}

void weft_wave_abandon(WeftWave *wave)
{
    const WeftSchema *schema = wave->manager->schema;
    weft_pool_abandon(wave->pool);
    for (uint32_t i = 0; i < schema->column_count + schema->singleton_count; i++)
        wave->claims[i] = UNCLAIMED;
    wave->turn_count = wave->chain_count = 0;
}
