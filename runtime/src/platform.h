/* All that the runtime asks of the operating system. */
#ifndef WEFT_PLATFORM_H
#define WEFT_PLATFORM_H

#include <weft/types.h>

/* Requests of this size and up get the system's large pages, where it has them. */
#define WEFT_LARGE_PAGE ((size_t)2 << 20)

void *weft_system_allocate(size_t size, size_t align, void *user);
void weft_system_release(void *pointer, size_t size, void *user);

void weft_random_bytes(void *bytes, size_t size);

/* Room for the system's own, which keeps its headers out of every other file. */
typedef struct WeftMutex {
    uint64_t storage[8];
} WeftMutex;

void weft_mutex_init(WeftMutex *mutex);
void weft_mutex_destroy(WeftMutex *mutex);
void weft_mutex_lock(WeftMutex *mutex);
void weft_mutex_unlock(WeftMutex *mutex);

#endif
