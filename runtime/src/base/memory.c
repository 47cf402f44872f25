#include "base/memory.h"

#include <string.h>

enum { MIN_ALIGN = 16 };

WeftMemory *weft_memory_create(const WeftWorldDesc *desc)
{
    WeftAllocator allocator = desc->allocator;
    if (desc->memory && !weft_arena_init(&allocator, desc->memory, desc->memory_size))
        return NULL;
    if (!allocator.allocate)
        allocator = (WeftAllocator){weft_os_allocate, weft_os_release, NULL};
    WeftMemory *memory = allocator.allocate(sizeof *memory, MIN_ALIGN, allocator.user);
    if (!memory)
        return NULL;
    memory->allocator = allocator;
    memory->owners = 1;
    memory->fixed = desc->memory != NULL;
    memory->allocations = (WeftAllocation){&memory->allocations, &memory->allocations, 0, 0};
    weft_mutex_init(&memory->lock);
    return memory;
}

/* An allocator that frees in bulk needs no `release`. */
static void give_back(WeftAllocator allocator, void *pointer, size_t size)
{
    if (allocator.release)
        allocator.release(pointer, size, allocator.user);
}

static void *allocate_from(size_t size, size_t align, void *user)
{
    WeftMemory *memory = user;
    weft_mutex_lock(&memory->lock);
    void *pointer = memory->allocator.allocate(size, align, memory->allocator.user);
    weft_mutex_unlock(&memory->lock);
    return pointer;
}

static void release_to(void *pointer, size_t size, void *user)
{
    WeftMemory *memory = user;
    weft_mutex_lock(&memory->lock);
    give_back(memory->allocator, pointer, size);
    weft_mutex_unlock(&memory->lock);
}

WeftMemory *weft_memory_create_within(WeftMemory *outer)
{
    WeftMemory *memory =
        weft_memory_create(&(WeftWorldDesc){.allocator = {allocate_from, release_to, outer}});
    if (memory)
        memory->fixed = outer->fixed;
    return memory;
}

WeftMemory *weft_memory_share(WeftMemory *memory)
{
    weft_mutex_lock(&memory->lock);
    memory->owners++;
    weft_mutex_unlock(&memory->lock);
    return memory;
}

void weft_memory_destroy(WeftMemory *memory)
{
    weft_mutex_lock(&memory->lock);
    size_t owners = --memory->owners;
    weft_mutex_unlock(&memory->lock);
    if (owners)
        return;
    while (memory->allocations.next != &memory->allocations)
        weft_release(memory, memory->allocations.next + 1);
    weft_mutex_destroy(&memory->lock);
    give_back(memory->allocator, memory, sizeof *memory);
}

size_t weft_overhead(size_t align)
{
    return (sizeof(WeftAllocation) + align - 1) / align * align;
}

void *weft_allocate(WeftMemory *memory, size_t size, size_t align)
{
    if (align < MIN_ALIGN)
        align = MIN_ALIGN;
    if (size > SIZE_MAX / 2)
        return NULL;
    size_t offset = weft_overhead(align);
    weft_mutex_lock(&memory->lock);
    unsigned char *start = memory->allocator.allocate(offset + size, align, memory->allocator.user);
    if (start) {
        WeftAllocation *header = (WeftAllocation *)(start + offset) - 1;
        *header = (WeftAllocation){&memory->allocations, memory->allocations.next, size, offset};
        header->next->previous = header;
        memory->allocations.next = header;
    }
    weft_mutex_unlock(&memory->lock);
    return start ? start + offset : NULL;
}

void *weft_allocate_zeroed(WeftMemory *memory, size_t size, size_t align)
{
    void *pointer = weft_allocate(memory, size, align);
    return pointer ? memset(pointer, 0, size) : NULL;
}

void weft_release(WeftMemory *memory, void *pointer)
{
    if (!pointer)
        return;
    WeftAllocation *header = (WeftAllocation *)pointer - 1;
    weft_mutex_lock(&memory->lock);
    header->previous->next = header->next;
    header->next->previous = header->previous;
    give_back(memory->allocator, (unsigned char *)pointer - header->offset, header->offset + header->size);
    weft_mutex_unlock(&memory->lock);
}

bool weft_buffer_reserve(WeftMemory *memory, WeftBuffer *buffer, size_t size)
{
    if (size <= buffer->capacity)
        return true;
    /* One that has grown once is likely to grow again. */
    size += buffer->capacity / 4;
    void *data = allocate_from(size, MIN_ALIGN, memory);
    if (!data)
        return false;
    weft_buffer_free(memory, buffer);
    *buffer = (WeftBuffer){data, 0, size};
    return true;
}

void weft_buffer_free(WeftMemory *memory, WeftBuffer *buffer)
{
    if (buffer->capacity)
        release_to(buffer->data, buffer->capacity, memory);
    *buffer = (WeftBuffer){0};
}

bool weft_grow(WeftMemory *memory, void *address, size_t count, size_t item_size, bool ahead)
{
    if (count > SIZE_MAX / 4 / item_size)
        return false;
    void *old;
    memcpy(&old, address, sizeof old);
    size_t old_size = weft_allocated_size(old);
    size_t size = count * item_size;
    if (size <= old_size)
        return true;
    if (ahead && size < 2 * old_size)
        size = 2 * old_size;
    unsigned char *grown = weft_allocate(memory, size, MIN_ALIGN);
    if (!grown)
        return false;
    if (old)
        memcpy(grown, old, old_size);
    memset(grown + old_size, 0, size - old_size);
    weft_release(memory, old);
    memcpy(address, &grown, sizeof grown);
    return true;
}
