/* Reading a save's bytes within its bounds, and reporting its faults. */
#include "base/memory.h"
#include "state/load/load.h"

#include <stdarg.h>

enum { LONGEST_NAME = 255 };

bool weft_load_fail(WeftLoad *load, WeftStatus status, const char *format, ...)
{
    if (load->quiet && status != WEFT_ERROR_MEMORY)
        return false;
    char cause[768];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    load->status = status;
    if (load->path)
        return weft_fail(load->manager, status, "cannot load '%.400s': %s", load->path, cause);
    return weft_fail(load->manager, status, "cannot load: %s", cause);
}

bool weft_load_damaged(WeftLoad *load, const char *fault)
{
    return weft_load_fail(load, WEFT_ERROR_FORMAT, "the save is damaged: %s, in %s", fault, load->item);
}

bool weft_load_grow(WeftLoad *load, void *address, size_t count, size_t item_size)
{
    return weft_grow(load->manager->memory, address, count, item_size, true) ||
           weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for checking the save");
}

bool weft_load_scratch(WeftLoad *load, size_t count)
{
    weft_release(load->manager->memory, load->scratch);
    load->scratch = NULL;
    return weft_load_grow(load, &load->scratch, count, sizeof *load->scratch);
}

const unsigned char *weft_load_bytes(WeftLoad *load, uint64_t count, size_t size)
{
    uint64_t left = (uint64_t)(load->end - load->next);
    /* A size is below 2^32, so only a greater count needs the division. */
    if (count >> 32 ? size && count > left / size : count * size > left) {
        weft_load_damaged(load, "a size reaches past the end");
        return NULL;
    }
    const unsigned char *first = load->next;
    load->next += (size_t)count * size;
    return first;
}

bool weft_load_u32(WeftLoad *load, uint32_t *value, size_t size)
{
    const unsigned char *bytes = weft_load_bytes(load, 1, size);
    *value = !bytes ? 0 : size == 1 ? *bytes : (uint32_t)weft_little_get(bytes, 4);
    return bytes != NULL;
}

bool weft_load_u64(WeftLoad *load, uint64_t *value)
{
    const unsigned char *bytes = weft_load_bytes(load, 1, 8);
    *value = bytes ? weft_little_get(bytes, 8) : 0;
    return bytes != NULL;
}

bool weft_load_name(WeftLoad *load, const char **name)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char *text = (const char *)load->next;
    size_t left = (size_t)(load->end - load->next);
    size_t length = weft_string_length(load->next, left);
    if (!length || length == left || length > LONGEST_NAME || strspn(text, letters) != length)
        return weft_load_damaged(load, "a name is malformed");
    load->next += length + 1;
    *name = text;
    return true;
}

bool weft_load_list(WeftLoad *load, bool (*read)(WeftLoad *load))
{
    uint32_t count;
    bool ok = weft_load_u32(load, &count, 4);
    for (; ok && count; count--)
        ok = weft_load_name(load, &load->item) && read(load);
    return ok;
}
