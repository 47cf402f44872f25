/* The memory of what a watch has reported. */
#include "modules/watches/watches.h"

#include <string.h>

bool weft_reported_add(const WeftWatch *watch, WeftReported *reported, WeftEntity entity, const void *value)
{
    const WeftManager *manager = watch->manager;
    const WeftType *type = watch->scanner.type;
    uint32_t slot = weft_slot(entity);
    uint32_t page = slot / 64 >> watch->page_shift;
    if (slot / 64 >= reported->block_count) {
        if (!WEFT_GROW_AHEAD(manager, reported->masks, slot / 64 + 1) ||
            !WEFT_GROW_AHEAD(manager, reported->pages, page + 1))
            return false;
        reported->block_count = slot / 64 + 1;
    }
    if (!reported->pages[page])
        reported->pages[page] =
            weft_allocate(manager->memory, (type->size + sizeof entity) << (watch->page_shift + 6),
                          type->align > WEFT_CACHE_LINE ? type->align : WEFT_CACHE_LINE);
    if (!reported->pages[page])
        return false;
    reported->masks[slot / 64] |= weft_bit(slot);
    *weft_reported_handle(watch, reported, slot) = entity;
    memcpy(weft_reported_value(watch, reported, slot), value, type->size);
    return true;
}

void weft_reported_release(const WeftWatch *watch, WeftReported *reported)
{
    WeftMemory *memory = watch->manager->memory;
    for (uint32_t page = 0; page << watch->page_shift < reported->block_count; page++)
        weft_release(memory, reported->pages[page]);
    weft_release(memory, reported->pages);
    weft_release(memory, reported->masks);
    weft_release(memory, reported->gone);
    weft_release(memory, reported->gone_values);
    *reported = (WeftReported){0};
}
