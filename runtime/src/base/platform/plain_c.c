/* Memory and time on a system of which nothing is known but that it has a C library. */
#include "base/platform/platform.h"

#ifdef WEFT_ON_PLAIN_C

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Not by aligned_alloc, which newlib declares but cannot link. What malloc gave is kept before the result. */
void *weft_os_allocate(size_t size, size_t align, void *user)
{
    (void)user;
    size_t extra = sizeof(void *) + align - 1;
    unsigned char *start = size <= SIZE_MAX - extra ? malloc(size + extra) : NULL;
    if (!start)
        return NULL;
    unsigned char *aligned = start + extra - (uintptr_t)(start + extra) % align;
    memcpy(aligned - sizeof start, &start, sizeof start);
    return aligned;
}

void weft_os_release(void *pointer, size_t size, void *user)
{
    (void)size;
    (void)user;
    void *start;
    memcpy(&start, (unsigned char *)pointer - sizeof start, sizeof start);
    free(start);
}

bool weft_os_random(void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return false;
}

uint64_t weft_clock_ns(void)
{
    clock_t ticks = clock();
    return ticks == (clock_t)-1 ? 0 : (uint64_t)ticks * (uint64_t)(1000000000 / CLOCKS_PER_SEC);
}

#endif
