/* An allocator over the one piece of memory that a user gives a world. */
#ifndef WEFT_ARENA_H
#define WEFT_ARENA_H

#include <weft/types.h>

/* Keeps its own state in that memory. Returns false if there is no room even for that. */
bool weft_arena_init(WeftAllocator *allocator, void *memory, size_t size);

#endif
