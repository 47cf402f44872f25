/* Running a stretch of neighbouring parallel systems: one by one if there is little to do, else in waves. */
#include "report.h"
#include "system.h"
#include "wave.h"

enum { MOST_THREADS = 64 };

typedef struct WeftParallel {
    WeftCommandLog log;
    WeftWave wave; /* all zero with one thread */
} WeftParallel;

static bool start(WeftManager *manager, unsigned threads)
{
    threads = threads < 1 ? 1 : threads < MOST_THREADS ? threads : MOST_THREADS;
    if (!WEFT_GROW(manager, manager->parallel, 1) ||
        !weft_log_init(&manager->parallel->log, manager, threads))
        return false;
    if (threads == 1)
        return true;
    WeftParallel *parallel = manager->parallel;
    if (!weft_wave_start(&parallel->wave, manager, &parallel->log))
        return false;
    parallel->log.lane_count = 1 + weft_pool_workers(parallel->wave.pool);
    if (parallel->log.lane_count < threads)
        weft_fail(manager, WEFT_ERROR_THREAD, "a thread did not start, so the world runs on %u instead of %u",
                  parallel->log.lane_count, threads);
    return true;
}

static void stop(WeftManager *manager)
{
    if (manager->parallel->wave.pool)
        weft_pool_stop(manager->parallel->wave.pool);
}

static bool is_worth_sharing(const WeftManager *manager, const WeftSystemId *ids, uint32_t count)
{
    if (manager->parallel->log.lane_count == 1)
        return false;
    float ns = 0;
    for (uint32_t i = 0; i < count; i++) {
        const WeftSystem *system = &manager->systems[ids[i]];
        if (system->turns)
            ns += weft_pace_foretell(&manager->parallel->wave.paces[ids[i]], manager, system->info);
    }
    return ns >= 2 * WEFT_SHARE_NS;
}

static bool take_turn_here(WeftManager *manager, WeftSystemId id)
{
    WeftParallel *parallel = manager->parallel;
    WeftRun run;
    if (!weft_turn_begin(manager, id, &run))
        return false;
    WeftPace *paces = parallel->wave.paces;
    bool timed = paces && paces[id].untimed_turns-- == 0;
    uint64_t start_ns = timed ? weft_clock_ns() : 0;
    WeftRecording recording = weft_log_call(&parallel->log, &run, 0);
    if (timed)
        weft_pace_note(&paces[id], manager, manager->systems[id].info, weft_clock_ns() - start_ns);
    weft_log_add_turn(&parallel->log, &run, &recording, 1, parallel->wave.most_pieces);
    weft_turn_end(manager, id);
    return true;
}

/* An interval's later turns each follow the one before, and so begin a wave. */
static bool take_turn_in_wave(WeftManager *manager, WeftSystemId id, bool is_repeat)
{
    WeftWave *wave = &manager->parallel->wave;
    if (is_repeat || weft_wave_conflicts(wave, manager->systems[id].info))
        weft_wave_run(wave);
    return weft_wave_add(wave, id);
}

static bool run(WeftManager *manager, const WeftSystemId *ids, uint32_t count)
{
    bool shared = is_worth_sharing(manager, ids, count);
    bool ok = true;
    for (uint32_t i = 0; i < count; i++) {
        bool begun = true;
        for (uint32_t turn = 0; begun && turn < manager->systems[ids[i]].turns; turn++)
            begun = shared ? take_turn_in_wave(manager, ids[i], turn > 0) : take_turn_here(manager, ids[i]);
        ok &= begun;
    }
    if (shared)
        weft_wave_run(&manager->parallel->wave);
    /* Listeners run from here, and may move `ids`. */
    return weft_log_apply(&manager->parallel->log, manager) && ok;
}

const WeftParallelFeature weft_parallel_feature = {start, stop, run};
