/* A whole port, on C11's own threads and files. Copy it, and put your system's calls in their place. */
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <time.h>
#include <weft/port.h>

void *weft_os_allocate(size_t size, size_t align, void *user)
{
    (void)user;
    return aligned_alloc(align, (size + align - 1) / align * align);
}

void weft_os_release(void *pointer, size_t size, void *user)
{
    (void)size;
    (void)user;
    free(pointer);
}

bool weft_os_random(void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    return false;
}

/* C11 has only the time of day. Use a clock that is never set, if you have one. */
uint64_t weft_clock_ns(void)
{
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

#ifndef WEFT_NO_THREADS

_Static_assert(sizeof(mtx_t) <= sizeof(WeftMutex), "WeftMutex is too small");
_Static_assert(sizeof(cnd_t) <= sizeof(WeftCondition), "WeftCondition is too small");
_Static_assert(sizeof(thrd_t) <= sizeof((WeftThread *)0)->storage, "WeftThread is too small");

void weft_mutex_init(WeftMutex *mutex)
{
    (void)mtx_init((mtx_t *)mutex, mtx_plain);
}

void weft_mutex_destroy(WeftMutex *mutex)
{
    mtx_destroy((mtx_t *)mutex);
}

void weft_mutex_lock(WeftMutex *mutex)
{
    (void)mtx_lock((mtx_t *)mutex);
}

void weft_mutex_unlock(WeftMutex *mutex)
{
    (void)mtx_unlock((mtx_t *)mutex);
}

void weft_condition_init(WeftCondition *condition)
{
    (void)cnd_init((cnd_t *)condition);
}

void weft_condition_destroy(WeftCondition *condition)
{
    cnd_destroy((cnd_t *)condition);
}

void weft_condition_wait(WeftCondition *condition, WeftMutex *mutex)
{
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions): the caller has the loop */
    (void)cnd_wait((cnd_t *)condition, (mtx_t *)mutex);
}

void weft_condition_wake_one(WeftCondition *condition)
{
    (void)cnd_signal((cnd_t *)condition);
}

static int thread_main(void *argument)
{
    WeftThread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool weft_thread_start(WeftThread *thread)
{
    thrd_t id;
    if (thrd_create(&id, thread_main, thread) != thrd_success)
        return false;
    memcpy(thread->storage, &id, sizeof id);
    return true;
}

void weft_thread_join(WeftThread *thread)
{
    thrd_t id;
    memcpy(&id, thread->storage, sizeof id);
    (void)thrd_join(id, NULL);
}

#endif
#ifndef WEFT_NO_FILES

FILE *weft_file_open(const char *path, WeftFileMode mode)
{
    return fopen(path, mode == WEFT_FILE_READ ? "rb" : mode == WEFT_FILE_WRITE ? "wb" : "wbx");
}

bool weft_file_size(FILE *file, uint64_t *size)
{
    long end = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    *size = (uint64_t)end;
    return end >= 0 && fseek(file, 0, SEEK_SET) == 0;
}

/* C11 cannot wait for the disk. Without that, a power cut can lose a save. */
bool weft_file_sync(FILE *file)
{
    return fflush(file) == 0;
}

bool weft_file_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void weft_file_remove(const char *path)
{
    (void)remove(path);
}

#endif
