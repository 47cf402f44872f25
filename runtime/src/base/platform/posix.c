/* Memory, random bytes and time on Linux, macOS, Emscripten and other POSIX systems. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): it must come before any header */
#endif

#include "base/platform/platform.h"

#ifdef WEFT_ON_POSIX

#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* iOS has no getentropy, nor has Android before API level 28. */
#if defined(__APPLE__) || defined(__ANDROID__)
#define WEFT_HAS_ARC4RANDOM
#else
#include <sys/random.h>
#endif

void *weft_os_allocate(size_t size, size_t align, void *user)
{
    (void)user;
#ifdef __EMSCRIPTEN__
    /* Its memory has no pages, though its headers have the advice for them. */
    void *pointer = NULL;
    return posix_memalign(&pointer, align, size) == 0 ? pointer : NULL;
#else
    void *pointer = NULL;
    if (posix_memalign(&pointer, size >= WEFT_LARGE_PAGE ? WEFT_LARGE_PAGE : align, size) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    /* Page faults and TLB misses are most of the cost of filling a big world, and of jumping about in it. */
    if (size >= WEFT_LARGE_PAGE)
        (void)madvise(pointer, size, MADV_HUGEPAGE);
#endif
#ifdef MADV_POPULATE_WRITE
    /* What asks for a cache line is a pool or a snapshot, and is about to be filled. Mapping it in one call
     * costs half as much as a fault for each page. */
    if (align >= 64 && size >= 64 * 1024 && size < WEFT_LARGE_PAGE) {
        size_t skipped = -(uintptr_t)pointer % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise((char *)pointer + skipped, size - skipped, MADV_POPULATE_WRITE);
    }
#endif
    return pointer;
#endif
}

void weft_os_release(void *pointer, size_t size, void *user)
{
    (void)size;
    (void)user;
    free(pointer);
}

bool weft_os_random(void *bytes, size_t size)
{
#ifdef WEFT_HAS_ARC4RANDOM
    arc4random_buf(bytes, size);
    return true;
#else
    return getentropy(bytes, size) == 0;
#endif
}

uint64_t weft_clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

#endif
