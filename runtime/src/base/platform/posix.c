/* Linux, macOS and other POSIX systems. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): it must come before any header */
#endif

#include "base/platform/platform.h"

#ifndef _WIN32

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* iOS has no getentropy, nor has Android before API level 28. */
#if defined(__APPLE__) || defined(__ANDROID__)
#define WEFT_HAS_ARC4RANDOM
#else
#include <sys/random.h>
#endif

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(WeftMutex), "WeftMutex is too small");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(WeftCondition), "WeftCondition is too small");
_Static_assert(sizeof(pthread_t) <= sizeof((WeftThread *)0)->storage, "WeftThread is too small");

void *weft_os_allocate(size_t size, size_t align, void *user)
{
    (void)user;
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

void weft_mutex_init(WeftMutex *mutex)
{
    pthread_mutex_init((pthread_mutex_t *)mutex, NULL);
}

void weft_mutex_destroy(WeftMutex *mutex)
{
    pthread_mutex_destroy((pthread_mutex_t *)mutex);
}

void weft_mutex_lock(WeftMutex *mutex)
{
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void weft_mutex_unlock(WeftMutex *mutex)
{
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void weft_condition_init(WeftCondition *condition)
{
    pthread_cond_init((pthread_cond_t *)condition, NULL);
}

void weft_condition_destroy(WeftCondition *condition)
{
    pthread_cond_destroy((pthread_cond_t *)condition);
}

void weft_condition_wait(WeftCondition *condition, WeftMutex *mutex)
{
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void weft_condition_wake_one(WeftCondition *condition)
{
    pthread_cond_signal((pthread_cond_t *)condition);
}

static void *thread_main(void *argument)
{
    WeftThread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool weft_thread_start(WeftThread *thread)
{
    pthread_t id;
    if (pthread_create(&id, NULL, thread_main, thread) != 0)
        return false;
    memcpy(thread->storage, &id, sizeof id);
    return true;
}

void weft_thread_join(WeftThread *thread)
{
    pthread_t id;
    memcpy(&id, thread->storage, sizeof id);
    pthread_join(id, NULL);
}

uint64_t weft_clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

#endif
