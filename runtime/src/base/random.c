#include "base/random.h"

#include "base/mix.h"
#include "base/platform/platform.h"

#include <time.h>

void weft_random_bytes(void *bytes, size_t size)
{
    static uint32_t calls;
    if (weft_os_random(bytes, size))
        return;
    /* A sandbox may refuse. The times, this thread's stack and a count then tell one call from another. */
    uint32_t call = weft_atomic_load(&calls);
    weft_atomic_store(&calls, call + 1);
    uint64_t when = weft_mix(weft_clock_ns()) ^ (uint64_t)time(NULL);
    uint64_t where = weft_mix((uintptr_t)&call) + call;
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)weft_mix(weft_mix(when + i) ^ where);
}
