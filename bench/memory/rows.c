#include "motion/motion_arrays.h"
#include "suite.h"

static void open_arrays(BenchTrial *trial)
{
    motion_arrays_open(trial);
    motion_arrays_fill(trial);
}

/* Counts no bytes: it is here for its checksum, which shows that the worlds work. */
static const BenchContender witness = {open_arrays, NULL, motion_arrays_move, motion_arrays_checksum,
                                       motion_arrays_close};

const BenchRow bench_rows[] = {
    {"entity-bytes",
     0,
     0,
     1,
     {{"weft", &counted_weft}, {"entt", BENCH_ENTT(counted_entt)}, {"arrays", &witness}}},
    {"overhead-bytes",
     0,
     0,
     1,
     {{"weft", &counted_weft}, {"hinted", &counted_weft_hinted}, {"arrays", &witness}}},
    {"empty-bytes", 0, 0, 1, {{"weft", &counted_weft_empty}}},
    {0},
};
