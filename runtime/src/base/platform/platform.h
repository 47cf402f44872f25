/* All that the runtime asks of the operating system. */
#ifndef WEFT_PLATFORM_H
#define WEFT_PLATFORM_H

#include <stdio.h>
#include <weft/types.h>

/* Requests of this size and up get the system's large pages, where it has them. */
#define WEFT_LARGE_PAGE ((size_t)2 << 20)

void *weft_os_allocate(size_t size, size_t align, void *user);
void weft_os_release(void *pointer, size_t size, void *user);

/* At most 256. False if the system has none to give. */
bool weft_os_random(void *bytes, size_t size);

/* Room for the system's own, which keeps its headers out of every other file. */
typedef struct WeftMutex {
    uint64_t storage[8];
} WeftMutex;

void weft_mutex_init(WeftMutex *mutex);
void weft_mutex_destroy(WeftMutex *mutex);
void weft_mutex_lock(WeftMutex *mutex);
void weft_mutex_unlock(WeftMutex *mutex);

typedef struct WeftCondition {
    uint64_t storage[8];
} WeftCondition;

void weft_condition_init(WeftCondition *condition);
void weft_condition_destroy(WeftCondition *condition);
void weft_condition_wait(WeftCondition *condition, WeftMutex *mutex); /* may return for no reason */
void weft_condition_wake_one(WeftCondition *condition);

/* Stays in its place until it is joined. */
typedef struct WeftThread {
    void (*run)(void *argument);
    void *argument;
    uint64_t storage[2];
} WeftThread;

bool weft_thread_start(WeftThread *thread);
void weft_thread_join(WeftThread *thread);

/* For a word that is changed under a lock and watched without it. These order no other memory. */
uint32_t weft_atomic_load(const volatile uint32_t *word);
void weft_atomic_store(volatile uint32_t *word, uint32_t value);

/* The calling thread's rounding and flushing to zero, on x86 and 64-bit ARM. */
uint64_t weft_float_mode(void);
void weft_set_float_mode(uint64_t mode);

/* Monotonic, from an arbitrary start. */
uint64_t weft_clock_ns(void);

/* Files. Paths are UTF-8, and a failure sets errno. */
enum { WEFT_PATH_SIZE = 4096 };

typedef enum WeftFileMode {
    WEFT_FILE_READ,
    WEFT_FILE_WRITE,    /* over whatever is there */
    WEFT_FILE_WRITE_NEW /* fails if the name is taken, except on Windows, where not every C library can */
} WeftFileMode;

/* In binary mode. */
FILE *weft_file_open(const char *path, WeftFileMode mode);
bool weft_file_size(FILE *file, uint64_t *size);

/* Returns once what was written is on the disk. */
bool weft_file_sync(FILE *file);

/* Renames in one step, over a file that may be there, but over no directory or device. */
bool weft_file_replace(const char *from, const char *to);
void weft_file_remove(const char *path);

#endif
