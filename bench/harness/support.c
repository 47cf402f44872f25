#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

void bench_require(bool holds, const char *expectation)
{
    if (!holds) {
        fprintf(stderr, "error: expected %s\n", expectation);
        exit(1);
    }
}

static void *allocate_aligned(size_t size, size_t align)
{
    void *pointer = NULL;
    bench_require(posix_memalign(&pointer, align, size ? size : 1) == 0, "enough memory");
    return pointer;
}

void *bench_array(size_t count, size_t size)
{
    return allocate_aligned(count * size, CACHE_LINE);
}

void *bench_allocate(size_t size, size_t align, void *trial)
{
    ((BenchTrial *)trial)->bytes += size;
    return allocate_aligned(size, align < sizeof(void *) ? sizeof(void *) : align);
}

void bench_release(void *pointer, size_t size, void *trial)
{
    ((BenchTrial *)trial)->bytes -= size;
    free(pointer);
}

void bench_shuffle(BenchTrial *trial, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t other = i + bench_random(trial, trial->size - i);
        uint64_t handle = trial->handles[other];
        trial->handles[other] = trial->handles[i];
        trial->handles[i] = handle;
    }
}

uint64_t bench_digest(const void *value, size_t size)
{
    const unsigned char *bytes = value;
    uint64_t digest = size;
    for (size_t i = 0; i < size; i++)
        digest = digest * 257 + bytes[i];
    return bench_hash(digest);
}
