/* All that the runtime asks of the system. Weft has these for POSIX, for Windows and for plain C. To supply
 * your own, compile the runtime with WEFT_PORT defined, and define them in one file. A game calls none. */
#ifndef WEFT_PORT_H
#define WEFT_PORT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The default WeftAllocator. With no heap, return NULL. `user` is NULL. */
void *weft_os_allocate(size_t size, size_t align, void *user);
void weft_os_release(void *pointer, size_t size, void *user);

/* At most 256, for UUIDs. False if the system has none to give. */
bool weft_os_random(void *bytes, size_t size);

/* Monotonic, from an arbitrary start. It may stand still only where there are no threads. */
uint64_t weft_clock_ns(void);

/* Threads. With WEFT_NO_THREADS, leave these out. The structs are room for the system's own. */

/* Not recursive. It stays in its place from init to destroy, and so does a condition. */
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

/* Calls `run(argument)` on a new thread, which may begin late. False if there can be none. */
bool weft_thread_start(WeftThread *thread);

/* Returns once `run` has returned, or will never be called. */
void weft_thread_join(WeftThread *thread);

/* Files. With WEFT_NO_FILES, leave these out. Paths are UTF-8, and a failure sets errno. */

typedef enum WeftFileMode {
    WEFT_FILE_READ,
    WEFT_FILE_WRITE,    /* over whatever is there */
    WEFT_FILE_WRITE_NEW /* fails if the name is taken, where the C library can do that */
} WeftFileMode;

/* In binary mode. The runtime reads, writes and closes it with <stdio.h>. */
FILE *weft_file_open(const char *path, WeftFileMode mode);

/* Of a file that was just opened to be read. It stays at its start. */
bool weft_file_size(FILE *file, uint64_t *size);

/* Returns once what was written is on the disk. */
bool weft_file_sync(FILE *file);

/* Renames in one step, over a file that may be there, but over no directory or device. */
bool weft_file_replace(const char *from, const char *to);
void weft_file_remove(const char *path);

#ifdef __cplusplus
}
#endif
#endif
