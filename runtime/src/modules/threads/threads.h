/* Threads: the runner of parallel systems. */
#ifndef WEFT_THREADS_H
#define WEFT_THREADS_H

#include "modules/threads/wave.h"
#include "world/module.h"

typedef struct WeftThreads {
    WeftModule module;
    WeftCommandLog log;
    WeftWave wave; /* all zero with one thread */
} WeftThreads;

static inline WeftThreads *weft_threads(const WeftManager *manager)
{
    return (WeftThreads *)manager->modules[WEFT_MODULE_THREADS];
}

#endif
