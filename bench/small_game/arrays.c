/* The limit: a packed array per entity type and component, and a ready list of the pairs to run. */
#include "suite.h"

#include <stdlib.h>

typedef struct Run {
    Part *written;
    const Part *read;
    size_t count;
} Run;

typedef struct World {
    size_t counts[KIND_COUNT];
    Part *parts[KIND_COUNT][PART_COUNT];
    Run runs[KIND_COUNT * RULE_COUNT];
    size_t run_count;
} World;

static void open_world(BenchTrial *trial)
{
    World *world = trial->state = calloc(1, sizeof(World));
    bench_require(world != NULL, "enough memory");
    for (size_t i = 0; i < trial->size; i++)
        world->counts[kind_of(i)]++;
    for (unsigned part = 0; part < PART_COUNT; part++) {
        for (size_t kind = 0; kind < KIND_COUNT; kind++) {
            if (!kind_has[kind][part])
                continue;
            world->parts[kind][part] = bench_array(world->counts[kind], sizeof(Part));
            for (size_t i = 0; i < world->counts[kind]; i++)
                world->parts[kind][part][i] = default_part(part);
        }
    }
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        for (size_t kind = 0; kind < KIND_COUNT; kind++) {
            Run run = {world->parts[kind][rule], world->parts[kind][rule_reads[rule]], world->counts[kind]};
            if (run.written && run.read)
                world->runs[world->run_count++] = run;
        }
    }
}

static void apply(Part *restrict written, const Part *restrict read, size_t count)
{
    for (size_t i = 0; i < count; i++)
        APPLY_RULE(written[i], read[i], BENCH_DT);
}

static void frame(BenchTrial *trial)
{
    const World *world = trial->state;
    for (const Run *run = world->runs; run < world->runs + world->run_count; run++)
        apply(run->written, run->read, run->count);
}

static uint64_t checksum(BenchTrial *trial)
{
    const World *world = trial->state;
    uint64_t sum = 0;
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        for (size_t part = 0; part < RULE_COUNT; part++)
            for (size_t i = 0; kind_has[kind][part] && i < world->counts[kind]; i++)
                sum += bench_digest(&world->parts[kind][part][i], sizeof(Part));
    return sum;
}

static void close_world(BenchTrial *trial)
{
    World *world = trial->state;
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        for (size_t part = 0; part < PART_COUNT; part++)
            free(world->parts[kind][part]);
    free(world);
}

const BenchContender frame_arrays = {open_world, NULL, frame, checksum, close_world};
