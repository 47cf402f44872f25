/* Linux, macOS and other POSIX systems. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): it must come before any header */
#endif

#include "base/platform/platform.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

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
    return pointer;
}

void weft_os_release(void *pointer, size_t size, void *user)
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
