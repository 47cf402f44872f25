/* Feature-test macros come before any header. */
#ifdef _WIN32
#define _CRT_RAND_S
#elif !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif

#include "platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <io.h>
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

static bool widen(const char *path, wchar_t wide[WEFT_PATH_SIZE])
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, WEFT_PATH_SIZE))
        return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

FILE *weft_file_open(const char *path, WeftFileMode mode)
{
    wchar_t wide[WEFT_PATH_SIZE];
    return widen(path, wide) ? _wfopen(wide, mode == WEFT_FILE_READ ? L"rb" : L"wb") : NULL;
}

bool weft_file_size(FILE *file, uint64_t *size)
{
    int64_t length = _filelengthi64(_fileno(file));
    *size = (uint64_t)length;
    return length >= 0;
}

bool weft_file_sync(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool weft_file_replace(const char *from, const char *to)
{
    wchar_t wide[2][WEFT_PATH_SIZE];
    if (!widen(from, wide[0]) || !widen(to, wide[1]))
        return false;
    if (MoveFileExW(wide[0], wide[1], MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    errno = GetLastError() == ERROR_ACCESS_DENIED       ? EACCES
            : GetLastError() == ERROR_SHARING_VIOLATION ? EBUSY
                                                        : EIO;
    return false;
}

void weft_file_remove(const char *path)
{
    wchar_t wide[WEFT_PATH_SIZE];
    if (widen(path, wide))
        (void)_wremove(wide);
}

#else

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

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

FILE *weft_file_open(const char *path, WeftFileMode mode)
{
    return fopen(path, mode == WEFT_FILE_READ ? "rb" : mode == WEFT_FILE_WRITE ? "wb" : "wbx");
}

static bool is_regular(const struct stat *status)
{
    errno = S_ISDIR(status->st_mode) ? EISDIR : EINVAL;
    return S_ISREG(status->st_mode);
}

bool weft_file_size(FILE *file, uint64_t *size)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return false;
    *size = (uint64_t)status.st_size;
    return is_regular(&status);
}

bool weft_file_sync(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

/* Makes a new name last. If that fails, a crash brings back the old file, whole. */
static void sync_directory_of(const char *path)
{
    char name[WEFT_PATH_SIZE + 1];
    const char *slash = strrchr(path, '/');
    (void)snprintf(name, sizeof name, "%.*s.", slash ? (int)(slash - path + 1) : 0, path);
    int directory = open(name, O_RDONLY | O_CLOEXEC);
    if (directory >= 0) {
        (void)fsync(directory);
        (void)close(directory);
    }
}

bool weft_file_replace(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0) {
        if (!is_regular(&old))
            return false;
        (void)chmod(from, old.st_mode & 0777);
    }
    if (rename(from, to) != 0)
        return false;
    sync_directory_of(to);
    return true;
}

void weft_file_remove(const char *path)
{
    (void)unlink(path);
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
