/* The limit: the members lie packed in arrays of their own, whatever the history. */
#include "motion/motion_arrays.h"
#include "suite.h"

#include <stdlib.h>

static uint64_t append(BenchTrial *trial, Body body)
{
    MotionArrays *arrays = trial->state;
    if (body.moves) {
        motion_arrays_put(arrays, arrays->count++, body.id);
    } else {
        Position at_rest = position_of(body.id);
        trial->tally += bench_digest(&at_rest, sizeof at_rest);
    }
    return body.id;
}

static void open_movers(BenchTrial *trial)
{
    motion_arrays_open(trial);
    play_history(trial, (Builder){.spawn = append});
}

typedef struct Flyers {
    Location *locations;
    Heading *headings;
    size_t count;
} Flyers;

static uint64_t append_flyer(BenchTrial *trial, Body body)
{
    Flyers *flyers = trial->state;
    Location location = location_of(body.id);
    if (body.moves) {
        flyers->locations[flyers->count] = location;
        flyers->headings[flyers->count++] = heading_of(body.id);
    } else {
        trial->tally += bench_digest(&location, sizeof location);
    }
    return body.id;
}

static void open_flyers(BenchTrial *trial)
{
    Flyers *flyers = trial->state = bench_array(1, sizeof(Flyers));
    *flyers =
        (Flyers){bench_array(trial->size, sizeof(Location)), bench_array(trial->size, sizeof(Heading)), 0};
    play_history(trial, (Builder){.spawn = append_flyer});
}

static void fly_all(Location *restrict locations, const Heading *restrict headings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        locations[i].x += headings[i].x * BENCH_DT;
        locations[i].y += headings[i].y * BENCH_DT;
        locations[i].z += headings[i].z * BENCH_DT;
    }
}

static void fly(BenchTrial *trial)
{
    Flyers *flyers = trial->state;
    fly_all(flyers->locations, flyers->headings, flyers->count);
}

static uint64_t checksum_flyers(BenchTrial *trial)
{
    const Flyers *flyers = trial->state;
    uint64_t sum = 0;
    for (size_t i = 0; i < flyers->count; i++)
        sum += bench_digest(&flyers->locations[i], sizeof(Location));
    return sum;
}

static void close_flyers(BenchTrial *trial)
{
    Flyers *flyers = trial->state;
    free(flyers->locations);
    free(flyers->headings);
    free(flyers);
}

const BenchContender move_arrays = {open_movers, NULL, motion_arrays_move, motion_arrays_checksum,
                                    motion_arrays_close};
const BenchContender fly_arrays = {open_flyers, NULL, fly, checksum_flyers, close_flyers};
