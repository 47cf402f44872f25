#include "base/error.h"
#include "modules/watches/watches.h"

static const char *fault_in_watch(const WeftManager *manager, const WeftWatch *watch)
{
    const WeftReported *reported = &watch->reported;
    if (watch->next && watch->next->previous != watch)
        return "is on a broken list";
    for (uint32_t block = 0; block < reported->block_count; block++) {
        if (reported->masks[block] && !reported->pages[block >> watch->page_shift])
            return "lacks a page";
        for (uint64_t mask = reported->masks[block]; mask; mask &= mask - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            WeftEntity entity = *weft_reported_handle(watch, reported, slot);
            if (weft_slot(entity) != slot)
                return "has a handle in the wrong slot";
            if (watch->settled == manager->changes + 1 && !weft_has(manager, watch->column, entity))
                return "has missed an entity's going";
        }
    }
    return NULL;
}

bool weft_watches_validate(const WeftManager *manager)
{
    for (const WeftWatch *watch = weft_first_watch(manager); watch; watch = watch->next) {
        const char *fault = fault_in_watch(manager, watch);
        if (!WEFT_CHECK(manager, !fault, "a watch of %s %s", watch->scanner.type->name, fault))
            return false;
    }
    return true;
}
