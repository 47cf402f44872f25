/* Feature-test macros come before any header. */
#ifdef _WIN32
#define _CRT_RAND_S
#elif !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif

#include "platform.h"

#include <stdlib.h>

#ifdef _WIN32

#include <malloc.h>
#include <windows.h>

void *weft_system_allocate(size_t size, size_t align, void *user)
{
    (void)user;
    return _aligned_malloc(size, align);
}

void weft_system_release(void *pointer, size_t size, void *user)
{
    (void)size;
    (void)user;
    _aligned_free(pointer);
}

void weft_random_bytes(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        unsigned value = 0;
        rand_s(&value);
        ((unsigned char *)bytes)[i] = (unsigned char)value;
    }
}

void weft_mutex_init(WeftMutex *mutex)
{
    InitializeSRWLock((SRWLOCK *)mutex);
}

void weft_mutex_destroy(WeftMutex *mutex)
{
    (void)mutex;
}

void weft_mutex_lock(WeftMutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void weft_mutex_unlock(WeftMutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

#else

#include <pthread.h>
#include <sys/mman.h>
#include <sys/random.h>

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(WeftMutex), "WeftMutex is too small");

void *weft_system_allocate(size_t size, size_t align, void *user)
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
    return pointer;
}

void weft_system_release(void *pointer, size_t size, void *user)
{
    (void)size;
    (void)user;
    free(pointer);
}

void weft_random_bytes(void *bytes, size_t size)
{
    int result = getentropy(bytes, size); /* fails only for over 256 bytes */
    (void)result;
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

#endif
