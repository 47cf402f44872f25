/* Internal. Running parallel systems. */
#ifndef WEFT_INTERNAL_THREADS_H
#define WEFT_INTERNAL_THREADS_H

#include <weft/internal/modules/commands.h>

WEFT_BEGIN_C

/* The module's table is one of these for each system, by id. A parallel system's WeftRun.context is a
 * WeftCommandBuffer. */
typedef struct WeftParallelInfo {
    bool splits; /* several threads may run parts of it */
    /* What it writes, then what it only reads. Singleton n counts as column_count + n. */
    const uint32_t *uses;
    uint32_t write_count;
    uint32_t read_count;
} WeftParallelInfo;

/* The pool, the tasks and the list of what each recorded; and per thread a buffer and a page part filled. */
#define WEFT_THREADS_BYTES(threads) \
    (24 * 1024 + (uint64_t)(threads) * (256 + WEFT_ALLOCATION_BYTES(WEFT_PAGE_BYTES)))

extern const WeftModuleOps weft_threads_module;

WEFT_END_C
#endif
