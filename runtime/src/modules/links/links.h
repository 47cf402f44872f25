/* Relations with many targets. A link's number never reaches a result: only the order of each entity's lists
 * does. */
#ifndef WEFT_MODULES_LINKS_LINKS_H
#define WEFT_MODULES_LINKS_LINKS_H

#include "modules/links/link_store.h"
#include "world/module.h"

typedef struct WeftLinks {
    WeftModule module;
    WeftLinkStore *stores; /* by relation */
    /* For other modules, which would link this one if they called it by name. */
    void (*move_last)(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number);
} WeftLinks;

static inline WeftLinks *weft_links(const WeftManager *manager)
{
    return (WeftLinks *)manager->modules[WEFT_MODULE_LINKS];
}

static inline const WeftLinksTable *weft_links_table(const WeftSchema *schema)
{
    return schema->modules[WEFT_MODULE_LINKS].table;
}

static inline const WeftLinksInfo *weft_links_info(const WeftSchema *schema, WeftComponentId id)
{
    return &weft_links_table(schema)->relations[schema->columns[id].index];
}

static inline WeftLinkStore *weft_link_store(const WeftManager *manager, const WeftLinksInfo *info)
{
    return &weft_links(manager)->stores[info - weft_links_table(manager->schema)->relations];
}

/* The slot has links at that end. */
static inline WeftLinkList *weft_link_list(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end,
                                           uint32_t slot)
{
    return weft_value(manager, info->lists[end], slot, sizeof(WeftLinkList));
}

/* 0 if it has none. */
static inline uint32_t weft_first_link(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end,
                                       uint32_t slot)
{
    return weft_holds(manager, info->lists[end], slot) ? weft_link_list(manager, info, end, slot)->first : 0;
}

/* 0 if they are not linked. */
static inline uint32_t weft_link_between(const WeftManager *manager, const WeftLinksInfo *info,
                                         WeftEntity source, WeftEntity target)
{
    uint32_t number = *weft_link_find(weft_link_store(manager, info), weft_slot(source), weft_slot(target));
    return number && weft_handle(manager, weft_slot(source)) == source &&
                   weft_handle(manager, weft_slot(target)) == target
               ? number
               : 0;
}

/* Goes through the numbers of a slot's links at one end, while none comes or goes. */
#define WEFT_EACH_LINK(number, manager, info, end, slot)                      \
    for (uint32_t number = weft_first_link(manager, info, end, slot); number; \
         number = weft_link_at(weft_link_store(manager, info), number)->next[end])

/* Makes a link the last on its list at that end. */
void weft_link_move_last(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number);

#endif
