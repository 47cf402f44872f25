/* A world's allocations. Each has a header that puts it on a list, so destroying the world frees them all.
 * Any thread may call these. None reports a failure: the caller does, once it has undone its own work. */
#ifndef WEFT_MEMORY_H
#define WEFT_MEMORY_H

#include "base/platform/platform.h"

#include <weft/state.h>
#include <weft/types.h>

enum { WEFT_CACHE_LINE = 64 };

typedef struct WeftAllocation {
    struct WeftAllocation *previous;
    struct WeftAllocation *next;
    size_t size;   /* as the caller asked */
    size_t offset; /* from what the allocator gave to what the caller got */
} WeftAllocation;

typedef struct WeftMemory {
    WeftAllocator allocator;
    WeftAllocation allocations; /* the head of a ring */
    WeftMutex lock;
    size_t owners;      /* the world, and its snapshots */
    uint32_t shortages; /* changes whenever a lack of memory is reported; atomic */
    bool fixed;         /* all comes from desc.memory */
} WeftMemory;

WeftMemory *weft_memory_create(const WeftWorldDesc *desc);
/* Takes what it needs from the same allocator, under the same lock. `outer` must outlast it. */
WeftMemory *weft_memory_create_within(WeftMemory *outer);

/* Each owner destroys it once, and the last of them frees it. */
WeftMemory *weft_memory_share(WeftMemory *memory);
void weft_memory_destroy(WeftMemory *memory);

/* What weft_allocate asks of the allocator beyond the size itself. */
size_t weft_overhead(size_t align);

/* Not zeroed. */
void *weft_allocate(WeftMemory *memory, size_t size, size_t align);
void *weft_allocate_zeroed(WeftMemory *memory, size_t size, size_t align);
void weft_release(WeftMemory *memory, void *pointer);

/* The size that was asked for; 0 for NULL. */
static inline size_t weft_allocated_size(const void *pointer)
{
    return pointer ? ((const WeftAllocation *)pointer - 1)->size : 0;
}

/* A buffer is the user's, so it is on no list. Making room keeps none of its content, unless that fails. */
bool weft_buffer_reserve(WeftMemory *memory, WeftBuffer *buffer, size_t size);
void weft_buffer_free(WeftMemory *memory, WeftBuffer *buffer);

/* Makes the array whose pointer, perhaps NULL, is at `address` hold `count` items. New bytes are zero. With
 * `ahead` it takes twice the room when it must move. On failure the array stays as it was. */
bool weft_grow(WeftMemory *memory, void *address, size_t count, size_t item_size, bool ahead);

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers */
#define WEFT_GROW(manager, array, count) weft_grow((manager)->memory, &(array), count, sizeof *(array), false)
#define WEFT_GROW_AHEAD(manager, array, count) \
    weft_grow((manager)->memory, &(array), count, sizeof *(array), true)
/* Whether neither would have anything to do. */
#define WEFT_HOLDS(array, count) (weft_allocated_size(array) / sizeof *(array) >= (count))
/* NOLINTEND(bugprone-sizeof-expression) */

/* An allocator over the one piece of memory that a user gives a world. */

/* Keeps its own state in that memory. Returns false if there is no room even for that. */
bool weft_arena_init(WeftAllocator *allocator, void *memory, size_t size);

#endif
