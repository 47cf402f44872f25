#include "suite.h"

#include <limits.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void settle_heap(const BenchTrial *trial)
{
#ifdef __GLIBC__
    if (trial->setting == FRESH_PAGES) {
        malloc_trim(0);
    } else if (trial->setting == RECYCLED_PAGES) {
        mallopt(M_MMAP_MAX, 0);
        mallopt(M_TRIM_THRESHOLD, INT_MAX);
    }
#else
    (void)trial;
#endif
}
