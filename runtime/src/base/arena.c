#include "base/arena.h"

/* A free range. The list is in address order, so that neighbours merge; the arena's first grain is its head.
 */
typedef struct Gap {
    struct Gap *next;
    size_t size;
} Gap;

/* Every address and size is a multiple of this, so whatever is left over can hold a Gap. */
enum { GRAIN = 16 };

static size_t padding(uintptr_t value, size_t align)
{
    return (size_t)(0 - value) & (align - 1);
}

static Gap *gap_at(void *start, size_t offset)
{
    return (Gap *)((unsigned char *)start + offset);
}

static void *allocate(size_t size, size_t align, void *head)
{
    size += padding(size, GRAIN);
    for (Gap *before = head, *gap; (gap = before->next) != NULL; before = gap) {
        size_t skipped = padding((uintptr_t)gap, align);
        if (gap->size < skipped || gap->size - skipped < size)
            continue;
        Gap *after = gap->next;
        if (gap->size - skipped > size) {
            after = gap_at(gap, skipped + size);
            *after = (Gap){gap->next, gap->size - skipped - size};
        }
        if (skipped)
            *gap = (Gap){after, skipped};
        else
            before->next = after;
        return gap_at(gap, skipped);
    }
    return NULL;
}

static void merge_with_next(Gap *gap)
{
    if (gap->next && gap_at(gap, gap->size) == gap->next)
        *gap = (Gap){gap->next->next, gap->size + gap->next->size};
}

static void release(void *pointer, size_t size, void *head)
{
    Gap *gap = pointer;
    Gap *before = head;
    while (before->next && before->next < gap)
        before = before->next;
    *gap = (Gap){before->next, size + padding(size, GRAIN)};
    before->next = gap;
    merge_with_next(gap);
    merge_with_next(before);
}

bool weft_arena_init(WeftAllocator *allocator, void *memory, size_t size)
{
    size_t skipped = padding((uintptr_t)memory, GRAIN);
    if (size < skipped + (size_t)2 * GRAIN)
        return false;
    Gap *head = gap_at(memory, skipped);
    *head = (Gap){gap_at(head, GRAIN), 0};
    *head->next = (Gap){NULL, (size - skipped - GRAIN) / GRAIN * GRAIN};
    *allocator = (WeftAllocator){allocate, release, head};
    return true;
}
