/* Reading a save's bytes within its bounds, and reporting its faults. */
#include "base/memory.h"
#include "base/text.h"
#include "state/checksum.h"
#include "state/load/load.h"

#include <stdarg.h>

enum { CAUSE_SIZE = 768 };

static void report(const WeftLoad *load, WeftStatus status, const char *cause)
{
    const char *word = strstr(cause, "the save");
    int before = word ? (int)(word - cause) + 4 : CAUSE_SIZE;
    weft_fail(load->manager, status, "cannot %s%s%.400s%s: %.*s%s%s", load->kind->action,
              load->path ? " '" : "", load->path ? load->path : "", load->path ? "'" : "", before, cause,
              word ? load->kind->noun : "", word ? word + 8 : "");
}

bool weft_load_fail(WeftLoad *load, WeftStatus status, const char *format, ...)
{
    if (load->quiet && status != WEFT_ERROR_MEMORY)
        return false;
    char cause[CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    load->status = load->refusal_count ? load->refusal : status;
    report(load, status, cause);
    return false;
}

static bool refuse(WeftLoad *load, WeftStatus status, const char *format, va_list arguments)
{
    if (load->quiet)
        return false;
    char cause[CAUSE_SIZE];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    uint32_t digest =
        (uint32_t)weft_checksum_end(weft_checksum_begin(), (const unsigned char *)cause, strlen(cause));
    for (uint32_t i = 0; i < load->refusal_count; i++) {
        if (load->refusals[i] == digest)
            return true;
    }
    if (load->refusal_count == WEFT_MOST_REFUSALS)
        return weft_load_fail(load, status, "the save has more problems than these %d", WEFT_MOST_REFUSALS);
    load->refusal = load->refusal_count ? load->refusal : status;
    load->refusals[load->refusal_count++] = digest;
    report(load, status, cause);
    return true;
}

bool weft_load_refuse(WeftLoad *load, WeftStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool go_on = refuse(load, status, format, arguments);
    va_end(arguments);
    return go_on;
}

bool weft_load_refuse_item(WeftLoad *load, WeftStatus status, const char *format, ...)
{
    if (!load->quiet && load->refused_item == load->item)
        return true;
    load->refused_item = load->quiet ? load->refused_item : load->item;
    va_list arguments;
    va_start(arguments, format);
    bool go_on = refuse(load, status, format, arguments);
    va_end(arguments);
    return go_on;
}

bool weft_load_open(WeftLoad *load, const unsigned char *bytes, size_t size)
{
    load->next = bytes + WEFT_HEADER_SIZE;
    load->end = bytes + size - WEFT_CHECKSUM_SIZE;
    return weft_checksum_end(weft_checksum_begin(), bytes, size - WEFT_CHECKSUM_SIZE) ==
               weft_little_get(load->end, 8) ||
           weft_load_fail(load, WEFT_ERROR_FORMAT, "the save is damaged: its checksum is wrong");
}

void weft_load_close(WeftLoad *load)
{
    void *temporaries[] = {load->targets, load->nodes,       load->array_indexes, load->types,
                           load->typed,   load->first_typed, load->gains,         load->scratch,
                           load->moves,   load->move_masks,  load->missing_rows};
    for (size_t i = 0; i < sizeof temporaries / sizeof *temporaries; i++)
        weft_release(load->manager->memory, temporaries[i]);
    for (size_t i = 0; i < WEFT_NAME_INDEXES; i++)
        weft_release(load->manager->memory, load->indexes[i].entries);
    for (WeftModuleId id = 1; id < WEFT_MODULE_END; id++)
        weft_release(load->manager->memory, load->module_data[id]);
}

bool weft_load_check_indexes(WeftLoad *load)
{
    bool failed = false;
    for (size_t i = 0; i < WEFT_NAME_INDEXES; i++)
        failed |= load->indexes[i].failed;
    if (failed)
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for checking the save");
    if (load->refusal_count)
        load->status = load->refusal;
    return !load->refusal_count;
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
    const char *text = (const char *)load->next;
    size_t left = (size_t)(load->end - load->next);
    size_t length = weft_string_length(load->next, left);
    if (!length || length == left || length > WEFT_LONGEST_NAME || weft_name_length(text) != length)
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
