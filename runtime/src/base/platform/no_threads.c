/* A build without threads: none starts, so there is nothing to lock or to wait for. */
#include "base/platform/platform.h"

#ifdef WEFT_NO_THREADS

void weft_mutex_init(WeftMutex *mutex)
{
    (void)mutex;
}

void weft_mutex_destroy(WeftMutex *mutex)
{
    (void)mutex;
}

void weft_mutex_lock(WeftMutex *mutex)
{
    (void)mutex;
}

void weft_mutex_unlock(WeftMutex *mutex)
{
    (void)mutex;
}

void weft_condition_init(WeftCondition *condition)
{
    (void)condition;
}

void weft_condition_destroy(WeftCondition *condition)
{
    (void)condition;
}

void weft_condition_wait(WeftCondition *condition, WeftMutex *mutex)
{
    (void)condition;
    (void)mutex;
}

void weft_condition_wake_one(WeftCondition *condition)
{
    (void)condition;
}

bool weft_thread_start(WeftThread *thread)
{
    (void)thread;
    return false;
}

void weft_thread_join(WeftThread *thread)
{
    (void)thread;
}

#endif
