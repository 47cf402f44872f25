#include "motion/motion_weft.h"
#include "suite.h"

static void open_empty(BenchTrial *trial)
{
    motion_open(trial, &(WeftWorldDesc){.allocator = {bench_allocate, bench_release, trial}});
}

static void open_grown(BenchTrial *trial)
{
    open_empty(trial);
    motion_fill(trial);
}

static void open_hinted(BenchTrial *trial)
{
    motion_open(trial, &(WeftWorldDesc){.capacity_hint = (uint32_t)trial->size,
                                        .allocator = {bench_allocate, bench_release, trial}});
    motion_fill(trial);
}

const BenchContender counted_weft_empty = {open_empty, NULL, motion_update, motion_checksum, motion_close};
const BenchContender counted_weft = {open_grown, NULL, motion_update, motion_checksum, motion_close};
const BenchContender counted_weft_hinted = {open_hinted, NULL, motion_update, motion_checksum, motion_close};
