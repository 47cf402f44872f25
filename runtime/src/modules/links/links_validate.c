#include "base/error.h"
#include "modules/links/links.h"

#include <weft/internal/walk.h>

/* Stamps rise, so it cannot go round. */
static bool list_is_valid(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t slot)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    uint32_t count = 0;
    uint32_t previous = 0;
    uint64_t stamp = 0;
    WEFT_EACH_LINK (number, manager, info, end, slot) {
        const WeftLink *link = number < store->counts.used ? weft_link_at(store, number) : NULL;
        if (!link || link->slots[end] != slot || link->previous[end] != previous ||
            link->stamps[end] <= stamp || link->stamps[end] > store->counts.stamp ||
            *weft_link_find(store, link->slots[WEFT_SOURCE], link->slots[WEFT_TARGET]) != number)
            return false;
        previous = number;
        stamp = link->stamps[end];
        count++;
    }
    const WeftLinkList *list = weft_link_list(manager, info, end, slot);
    return count && list->count == count && list->last == previous;
}

static const char *fault_in_relation(const WeftManager *manager, const WeftLinksInfo *info)
{
    for (WeftEnd end = WEFT_SOURCE; end <= WEFT_TARGET; end++) {
        size_t listed = 0;
        WeftQuery linked = {&info->lists[end], 1, 0, 0};
        for (WeftWalk walk = weft_walk(manager, &linked); weft_walk_entity(&walk);) {
            if (!list_is_valid(manager, info, end, walk.slot))
                return "a list of links is broken";
            listed += weft_link_list(manager, info, end, walk.slot)->count;
        }
        if (listed != weft_link_store(manager, info)->counts.links)
            return "a link is on no list";
    }
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
        if (weft_mask(manager, info->column, block) != weft_mask(manager, info->lists[WEFT_SOURCE], block))
            return "its members are not its sources";
    }
    return NULL;
}

bool weft_links_validate(const WeftManager *manager)
{
    const WeftLinksTable *table = weft_links_table(manager->schema);
    for (const WeftLinksInfo *info = table->relations; info < table->relations + table->count; info++) {
        const char *fault = fault_in_relation(manager, info);
        if (!WEFT_CHECK(manager, !fault, "%s: %s", manager->schema->columns[info->column].name, fault))
            return false;
    }
    return true;
}
