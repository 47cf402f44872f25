/* Stands for `weft inspect`, as it records and seeks. */
#ifndef BENCH_RECORDING_SUITE_H
#define BENCH_RECORDING_SUITE_H

#include "harness/bench.h"
#include "inspector/state.h"

enum { BUDGET = 256 << 20 };

void peer_record(WeftManager *manager, uint64_t budget);
void peer_seek(WeftManager *manager, uint64_t frame);

typedef struct RecordingContenders {
    BenchContender frame, bytes, seek, snapshot;
} RecordingContenders;

extern const RecordingContenders recording_tracked, recording_untracked;
extern const BenchContender arcade_recorded, arcade_plain;

#endif
