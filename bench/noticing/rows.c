#include "suite.h"

#include <stdlib.h>
#include <string.h>

enum { WORK = 2000000 };

/* clang-format off */
#define REACTIVE {"entt-reactive", BENCH_ENTT(notice_entt)}
/* clang-format on */

const BenchRow bench_rows[] = {
    {"changed-0", 0, WORK, 1, {{"weft", &notice_system}, {"memcmp", &notice_memcmp}}},
    {"changed-1", 1, WORK, 1, {{"weft", &notice_system}, REACTIVE}},
    {"changed-100", 100, WORK, 1, {{"weft", &notice_system}, REACTIVE}},
    {"watch-0", 0, WORK, 1, {{"weft", &notice_watch}, {"memcmp", &notice_memcmp}}},
    {"watch-1", 1, WORK, 1, {{"weft", &notice_watch}, REACTIVE}},
    {"watch-100", 100, WORK, 1, {{"weft", &notice_watch}, REACTIVE}},
    {"tracked-changed-1", 1, WORK, 1, {{"weft", &tracked_system}, REACTIVE}},
    {"tracked-changed-100", 100, WORK, 1, {{"weft", &tracked_system}, REACTIVE}},
    {"tracked-watch-1", 1, WORK, 1, {{"weft", &tracked_watch}, REACTIVE}},
    {"tracked-watch-100", 100, WORK, 1, {{"weft", &tracked_watch}, REACTIVE}},
    {"tracked-write", ORDINARY, WORK, 1, {{"weft", &write_tracked}, {"untracked", &write_untracked}}},
    {"tracked-write-pure", PURE, WORK, 1, {{"weft", &write_tracked}, {"untracked", &write_untracked}}},
    {0},
};

static void open_arrays(BenchTrial *trial)
{
    trial->state =
        memset(bench_array(2 * trial->size, sizeof(Position)), 1, 2 * trial->size * sizeof(Position));
}

static void compare_arrays(BenchTrial *trial)
{
    const Position *positions = trial->state;
    trial->tally += memcmp(positions, positions + trial->size, trial->size * sizeof *positions) != 0;
}

static void close_arrays(BenchTrial *trial)
{
    free(trial->state);
}

const BenchContender notice_memcmp = {open_arrays, NULL, compare_arrays, tally_alone, close_arrays};
