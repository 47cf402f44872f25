/* Turns of parallel systems that may run at the same time, cut into tasks for the pool. */
#ifndef WEFT_WAVE_H
#define WEFT_WAVE_H

#include "modules/threads/command_log.h"
#include "modules/threads/cost.h"
#include "modules/threads/pool.h"

#include <weft/internal/modules/threads.h>

typedef struct WeftWave {
    WeftManager *manager;
    WeftCommandLog *log;
    WeftPool *pool;
    WeftCost *costs; /* by system id */
    struct WeftWaveTurn *turns;
    uint32_t turn_count;
    struct WeftWaveTask *tasks;
    WeftRecording *recordings; /* by task */
    uint32_t max_pieces;       /* that the turns are cut into, beyond one each */
    unsigned char *claims;     /* how the turns use each value, numbered as in WeftParallelInfo.uses */
} WeftWave;

/* Takes all the memory that a wave can need, and starts the workers. False: out of memory, not yet reported.
 */
bool weft_wave_start(WeftWave *wave, WeftManager *manager, WeftCommandLog *log);

/* Whether the system writes what the wave reads or writes, or reads what it writes. */
bool weft_wave_conflicts(const WeftWave *wave, WeftSystemId id);

/* Begins a turn of a system that is not in the wave, and does not conflict. False: as weft_turn_begin. */
bool weft_wave_add(WeftWave *wave, WeftSystemId id);

/* Runs and ends the turns, and leaves the wave empty. */
void weft_wave_run(WeftWave *wave);

/* For a wave that the calling thread has jumped out of: waits for the workers, and drops its turns. */
void weft_wave_abandon(WeftWave *wave);

#endif
