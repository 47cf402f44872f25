/* Timing as a table and as a Chrome trace. No float is printed, so the locale plays no part. */
#include "base/digits.h"
#include "base/error.h"
#include "base/platform/platform.h"
#include "modules/timing/timing.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* A format and its arguments, for a count of thousandths. */
#define DECIMAL "s.%03u"
#define THOUSANDTHS(value) weft_decimal((value) / 1000).text, (unsigned)((value) % 1000)

void weft_timing_print(const WeftManager *manager)
{
    (void)printf("%10s %14s %12s %12s  %s\n", "calls", "visits", "total ms", "us per call", "system");
    for (WeftSystemId id = 1; id < manager->system_count; id++) {
        if (manager->systems[id].destroyed)
            continue;
        WeftSystemTiming totals = weft_timing_of(manager, id);
        uint64_t per_call = totals.calls ? totals.nanoseconds / totals.calls : 0;
        (void)printf("%10s %14s %8" DECIMAL " %8" DECIMAL "  ", weft_decimal(totals.calls).text,
                     weft_decimal(totals.visits).text, THOUSANDTHS(totals.nanoseconds / 1000),
                     THOUSANDTHS(per_call));
        for (const unsigned char *c = (const unsigned char *)totals.name; *c; c++)
            (void)putchar(*c < ' ' ? ' ' : *c);
        (void)putchar('\n');
    }
}

static void write_escaped(FILE *file, const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == '"' || *c == '\\')
            (void)fprintf(file, "\\u%04x", (unsigned)*c);
        else
            (void)fputc(*c, file);
    }
}

/* Viewers take thread 0 for the idle process, so a thread's id is its index plus one. */
static void write_thread_name(FILE *file, unsigned thread_index)
{
    (void)fprintf(file, ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%u,\"name\":\"thread_name\",\"args\":{\"name\":",
                  thread_index + 1);
    if (thread_index)
        (void)fprintf(file, "\"worker %u\"}}", thread_index);
    else
        (void)fputs("\"caller\"}}", file);
}

static void write_slice(FILE *file, const WeftSlice *slice, const char *name, uint64_t origin)
{
    (void)fprintf(file, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%u,\"cat\":\"%s\",\"name\":\"",
                  slice->thread_index + 1U, slice->sorting ? "sort" : "system");
    write_escaped(file, name);
    (void)fprintf(file, "%s\",\"ts\":%" DECIMAL ",\"dur\":%" DECIMAL ",\"args\":{\"visits\":%s}}",
                  slice->sorting ? " (sort)" : "", THOUSANDTHS(slice->start - origin),
                  THOUSANDTHS(slice->duration), weft_decimal(slice->visits).text);
}

static void write_slices(FILE *file, const WeftManager *manager, const WeftTimingLog *log)
{
    uint64_t origin = UINT64_MAX;
    bool named[UINT8_MAX + 1] = {false};
    for (size_t i = 0; i < log->slice_count; i++) {
        const WeftSlice *slice = &log->slices[i];
        origin = slice->start < origin ? slice->start : origin;
        if (!named[slice->thread_index])
            write_thread_name(file, slice->thread_index);
        named[slice->thread_index] = true;
    }
    for (size_t i = 0; i < log->slice_count; i++) {
        const WeftSlice *slice = &log->slices[(log->next_slice + i) % log->slice_count];
        const WeftSystem *system = &manager->systems[slice->system];
        bool gone = system->destroyed || system->generation != slice->generation;
        write_slice(file, slice, gone ? "(destroyed)" : system->desc.name, origin);
    }
}

/* Returns whether all of it reached the file, which it closes. */
static bool write_trace(FILE *file, const WeftManager *manager)
{
    (void)fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
                "{\"ph\":\"M\",\"pid\":1,\"tid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"Weft\"}}",
                file);
    if (weft_timing_log(manager))
        write_slices(file, manager, weft_timing_log(manager));
    (void)fputs("\n]}\n", file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

WeftStatus weft_timing_write_trace(const WeftManager *manager, const char *path)
{
    FILE *file = weft_file_open(path, WEFT_FILE_WRITE);
    if (file && write_trace(file, manager))
        return WEFT_OK;
    weft_fail(manager, WEFT_ERROR_FILE, "cannot write the trace to %s: %s", path, strerror(errno));
    return WEFT_ERROR_FILE;
}
