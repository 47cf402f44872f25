/* Feature-test macros come before any header. */
#ifdef _WIN32
#define _CRT_RAND_S
#elif !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif

#include "platform.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <malloc.h>
#include <process.h>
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

void weft_condition_init(WeftCondition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void weft_condition_destroy(WeftCondition *condition)
{
    (void)condition;
}

void weft_condition_wait(WeftCondition *condition, WeftMutex *mutex)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void weft_condition_wake_one(WeftCondition *condition)
{
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall thread_main(void *argument)
{
    WeftThread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool weft_thread_start(WeftThread *thread)
{
    thread->storage[0] = _beginthreadex(NULL, 0, thread_main, thread, 0, NULL);
    return thread->storage[0] != 0;
}

void weft_thread_join(WeftThread *thread)
{
    HANDLE handle = (HANDLE)(uintptr_t)thread->storage[0];
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

uint64_t weft_clock_ns(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)now.QuadPart;
    uint64_t per_second = (uint64_t)frequency.QuadPart;
    return ticks / per_second * 1000000000U + ticks % per_second * 1000000000U / per_second;
}

#else

#include <pthread.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <time.h>

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(WeftMutex), "WeftMutex is too small");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(WeftCondition), "WeftCondition is too small");
_Static_assert(sizeof(pthread_t) <= sizeof((WeftThread *)0)->storage, "WeftThread is too small");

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

uint32_t weft_atomic_load(const volatile uint32_t *word)
{
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_load_n(word, __ATOMIC_RELAXED);
#else
    return *word;
#endif
}

void weft_atomic_store(volatile uint32_t *word, uint32_t value)
{
#if defined(__GNUC__) || defined(__clang__)
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
#else
    *word = value;
#endif
}

#if defined(__SSE__) || defined(_M_X64)
#define WEFT_FLOAT_MODE_SSE
#include <xmmintrin.h>
#endif

uint64_t weft_float_mode(void)
{
    uint64_t mode = 0;
#if defined(WEFT_FLOAT_MODE_SSE)
    mode |= _mm_getcsr();
#elif defined(__aarch64__)
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
#endif
    return mode;
}

void weft_set_float_mode(uint64_t mode)
{
#if defined(WEFT_FLOAT_MODE_SSE)
    _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#else
    (void)mode;
#endif
}
