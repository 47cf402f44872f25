/* Threads on POSIX systems. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): it must come before any header */
#endif

#include "base/platform/platform.h"

#if defined(WEFT_ON_POSIX) && !defined(WEFT_NO_THREADS)

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(WeftMutex), "WeftMutex is too small");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(WeftCondition), "WeftCondition is too small");
_Static_assert(sizeof(pthread_t) <= sizeof((WeftThread *)0)->storage, "WeftThread is too small");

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

#ifdef __EMSCRIPTEN__

/* A browser starts a new worker only when the page returns to its event loop, so waiting for a thread that
 * has not begun would hang the page. Such a thread is let go instead, and later ends without running. */
typedef struct Launch {
    WeftThread *thread;
    pthread_t id;
    bool claimed; /* by the thread as it begins, or by the join. The second to come frees this. */
} Launch;

static bool claim(Launch *launch)
{
    return !__atomic_exchange_n(&launch->claimed, true, __ATOMIC_ACQ_REL);
}

static void *thread_main(void *argument)
{
    Launch *launch = argument;
    if (claim(launch))
        launch->thread->run(launch->thread->argument);
    else
        free(launch);
    return NULL;
}

bool weft_thread_start(WeftThread *thread)
{
    Launch *launch = malloc(sizeof *launch);
    if (!launch)
        return false;
    *launch = (Launch){.thread = thread};
    thread->storage[0] = (uintptr_t)launch;
    if (pthread_create(&launch->id, NULL, thread_main, launch) == 0)
        return true;
    free(launch);
    return false;
}

void weft_thread_join(WeftThread *thread)
{
    Launch *launch = (Launch *)(uintptr_t)thread->storage[0];
    pthread_t id = launch->id;
    if (claim(launch)) {
        pthread_detach(id);
    } else {
        pthread_join(id, NULL);
        free(launch);
    }
}

#else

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

#endif
#endif
