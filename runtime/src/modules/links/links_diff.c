#include "modules/links/links.h"
#include "state/diff/diff.h"

/* The slot of the source that was linked to the same target just before. */
static uint32_t earlier_source(const WeftLinkStore *store, uint32_t number)
{
    uint32_t previous = weft_link_at(store, number)->previous[WEFT_TARGET];
    return previous ? weft_link_at(store, previous)->slots[WEFT_SOURCE] : WEFT_NO_SLOT;
}

static bool links_differ(const WeftDiff *diff, WeftComponentId id, uint32_t slot)
{
    const WeftLinksInfo *info = weft_links_info(diff->a->schema, id);
    const WeftLinkStore *a = weft_link_store(diff->a, info);
    const WeftLinkStore *b = weft_link_store(diff->b, info);
    if (weft_diff_counts(diff, "the number of targets is ",
                         weft_link_list(diff->a, info, WEFT_SOURCE, slot)->count,
                         weft_link_list(diff->b, info, WEFT_SOURCE, slot)->count))
        return true;
    uint32_t in_b = weft_first_link(diff->b, info, WEFT_SOURCE, slot);
    WEFT_EACH_LINK (in_a, diff->a, info, WEFT_SOURCE, slot) {
        if (weft_diff_entities(diff, "a target is ",
                               weft_handle(diff->a, weft_link_at(a, in_a)->slots[WEFT_TARGET]),
                               weft_handle(diff->b, weft_link_at(b, in_b)->slots[WEFT_TARGET])) ||
            (info->type &&
             weft_diff_values(diff, info->type, weft_link_data(a, in_a), weft_link_data(b, in_b))))
            return true;
        if (earlier_source(a, in_a) != earlier_source(b, in_b))
            return weft_diff_report(diff, "its place among a target's sources differs");
        in_b = weft_link_at(b, in_b)->next[WEFT_SOURCE];
    }
    return false;
}

const WeftDiffer weft_links_differ = {.column_kind = WEFT_COLUMN_MANY, .member = links_differ};
