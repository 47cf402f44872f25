/* Times the contenders of one row in interleaved rounds, and compares their checksums. */
#include "bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Enough work for the clock's own cost to vanish. */
enum { SAMPLE_UNITS = 100000 };
/* Fills several blocks and part of another. */
enum { CHECK_SIZE = 700, CHECK_ROUNDS = 3 };

typedef struct Request {
    size_t size;
    size_t rounds;
    const char *only; /* NULL: every contender */
    bool brief;       /* one cycle per round */
} Request;

typedef struct Runner {
    const BenchEntry *entry;
    BenchTrial trial;
    double best_ns;
} Runner;

static double now_ns(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static size_t at_least_one(size_t count)
{
    return count ? count : 1;
}

static void take_sample(Runner *runner, size_t steps)
{
    const BenchContender *contender = runner->entry->contender;
    size_t unbroken = contender->prepare ? 1 : steps;
    double elapsed = 0;
    for (size_t done = 0; done < steps; done += unbroken) {
        if (contender->prepare)
            contender->prepare(&runner->trial);
        double start = now_ns();
        for (size_t i = 0; i < unbroken; i++)
            contender->step(&runner->trial);
        elapsed += now_ns() - start;
    }
    double per_unit = elapsed / (double)(steps * at_least_one(runner->trial.units));
    if (per_unit < runner->best_ns)
        runner->best_ns = per_unit;
}

static size_t open_runners(const BenchRow *row, const Request *request, Runner *runners)
{
    size_t count = 0;
    for (const BenchEntry *entry = row->entries; entry < row->entries + BENCH_MAX_ENTRIES; entry++) {
        if (!entry->contender || (request->only && strcmp(request->only, entry->name) != 0))
            continue;
        Runner *runner = &runners[count++];
        *runner = (Runner){.entry = entry, .best_ns = HUGE_VAL};
        runner->trial = (BenchTrial){.size = request->size, .setting = row->setting, .units = request->size};
        runner->trial.handles = bench_array(request->size, sizeof(uint64_t));
        if (entry->contender->open)
            entry->contender->open(&runner->trial);
        bench_require(runner->trial.units == runners[0].trial.units, "as many members in every contender");
    }
    return count;
}

/* Prints a line per contender, and returns whether their checksums agree. */
static bool close_runners(const BenchRow *row, Runner *runners, size_t count)
{
    bool agree = true;
    uint64_t expected = 0;
    for (size_t i = 0; i < count; i++) {
        const BenchEntry *entry = runners[i].entry;
        BenchTrial *trial = &runners[i].trial;
        uint64_t checksum = entry->contender->checksum(trial);
        checksum += trial->tally;
        printf("%s %s %.4f ns %zu bytes %016" PRIx64 "\n", row->name, entry->name, runners[i].best_ns,
               trial->bytes, checksum);
        if (i == 0)
            expected = checksum;
        if (checksum != expected) {
            fprintf(stderr, "error: %s: the checksums of %s and %s differ\n", row->name,
                    runners[0].entry->name, entry->name);
            agree = false;
        }
        entry->contender->close(trial);
        bench_require(trial->bytes == 0, "every counted byte to be released");
        free(trial->handles);
    }
    return agree;
}

static bool run_row(const BenchRow *row, const Request *request)
{
    Runner runners[BENCH_MAX_ENTRIES];
    size_t count = open_runners(row, request, runners);
    if (count == 0) {
        fprintf(stderr, "error: %s has no such contender in this build\n", row->name);
        return false;
    }
    size_t cycle_units = row->cycle * at_least_one(runners[0].trial.units);
    size_t work = request->brief ? 0 : row->work;
    size_t cycles = at_least_one((work < SAMPLE_UNITS ? work : SAMPLE_UNITS) / cycle_units);
    size_t samples = at_least_one(work / (cycles * cycle_units));
    for (size_t round = 0; round < request->rounds; round++) {
        /* The order rotates, so that nobody always inherits the same neighbour's caches and heap. */
        for (size_t turn = 0; turn < count; turn++)
            for (size_t sample = 0; sample < samples; sample++)
                take_sample(&runners[(round + turn) % count], cycles * row->cycle);
    }
    return close_runners(row, runners, count);
}

static bool check_every_row(void)
{
    const Request request = {.size = CHECK_SIZE, .rounds = CHECK_ROUNDS, .brief = true};
    bool agree = true;
    for (const BenchRow *row = bench_rows; row->name; row++)
        agree = run_row(row, &request) && agree;
    return agree;
}

/* Returns 0 unless the text is a positive number. */
static size_t parse_count(const char *text)
{
    char *end;
    long count = strtol(text, &end, 10);
    return *end == '\0' && count > 0 ? (size_t)count : 0;
}

static int usage(const char *program)
{
    fprintf(stderr, "usage: %s ROW SIZE ROUNDS [CONTENDER]\n       %s check\n\n", program, program);
    for (const BenchRow *row = bench_rows; row->name; row++) {
        fprintf(stderr, "  %-22s", row->name);
        for (size_t i = 0; i < BENCH_MAX_ENTRIES; i++)
            if (row->entries[i].contender)
                fprintf(stderr, " %s", row->entries[i].name);
        fputc('\n', stderr);
    }
    return 2;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "check") == 0)
        return check_every_row() ? 0 : 1;
    if (argc != 4 && argc != 5)
        return usage(argv[0]);
    const Request request = {.size = parse_count(argv[2]), .rounds = parse_count(argv[3]), .only = argv[4]};
    const BenchRow *row = bench_rows;
    while (row->name && strcmp(row->name, argv[1]) != 0)
        row++;
    if (!row->name || request.size == 0 || request.rounds == 0)
        return usage(argv[0]);
    return run_row(row, &request) ? 0 : 1;
}
