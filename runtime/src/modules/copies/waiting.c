/* Links that wait for an absent end, and what arrives from a part or a scene to end that wait. */
#include "modules/copies/away.h"
#include "modules/links/any_link.h"

WeftEntity weft_away_dead_handle(WeftManager *manager)
{
    WeftEntity handle = manager->next_handle;
    if (handle & WEFT_DEFERRED)
        return WEFT_NO_ENTITY;
    manager->next_handle += WEFT_MAX_SLOTS;
    return handle;
}

WeftEntity weft_away_new_alias(WeftAway *away, WeftUuid uuid)
{
    away->aliases = (away->aliases + 1) % (WEFT_DEFERRED >> WEFT_SLOT_BITS);
    WeftEntity alias = WEFT_DEFERRED | away->aliases << WEFT_SLOT_BITS;
    weft_away_remember(away, alias, uuid)->may_return = true;
    return alias;
}

/* Whether both ends are alive now. A link whose ends were both dead is in a part by now, or is no more: both
 * of its ends become none. */
static bool find_waiting_ends(const WeftCopy *copy, const WeftHeldLink *link, WeftEntity ends[2])
{
    WeftEnd here = weft_alive(copy->to, link->ends[WEFT_SOURCE]) ? WEFT_SOURCE : WEFT_TARGET;
    ends[WEFT_SOURCE] = ends[WEFT_TARGET] = WEFT_NO_ENTITY;
    if (!weft_alive(copy->to, link->ends[here]))
        return false;
    ends[here] = link->ends[here];
    ends[!here] = weft_away_returned(copy->to, link->ends[!here], copy->first_handle);
    return weft_alive(copy->to, ends[!here]);
}

bool weft_away_make_links(WeftCopy *copy)
{
    const WeftHeldLinks *waiting = &weft_away(copy->to)->waiting;
    for (size_t i = 0; copy->status == WEFT_OK && i < waiting->count; i++) {
        const WeftHeldLink *link = weft_held_link(waiting, i);
        WeftComponentId id = (WeftComponentId)link->column;
        WeftEntity ends[2];
        /* What the game has linked meanwhile stands. */
        if (find_waiting_ends(copy, link, ends) && weft_any_link_fits(copy->to, id, ends))
            copy->status = weft_any_link_add(copy->to, id, ends, link + 1);
    }
    return copy->status == WEFT_OK;
}

void weft_away_cancel(WeftCopy *copy)
{
    /* Or else destroying the copies might destroy those links' sources. */
    WEFT_EACH_RELATION (id, copy->to->schema) {
        for (uint32_t position = 0; position < copy->count; position++) {
            for (WeftEntity source;
                 (source = weft_any_link_first(copy->to, id, WEFT_TARGET, copy->made[position])
                               .ends[WEFT_SOURCE]) != WEFT_NO_ENTITY;)
                weft_column_owner(copy->to, id)->unlink(copy->to, id, source, copy->made[position]);
        }
    }
    weft_copy_cancel(copy);
}

void weft_away_drop_settled_links(const WeftCopy *copy)
{
    WeftHeldLinks *waiting = &weft_away(copy->to)->waiting;
    size_t kept = 0;
    for (size_t i = 0; i < waiting->count; i++) {
        WeftEntity ends[2];
        if (!find_waiting_ends(copy, weft_held_link(waiting, i), ends) && ends[WEFT_SOURCE] != WEFT_NO_ENTITY)
            memmove(weft_held_link(waiting, kept++), weft_held_link(waiting, i), waiting->stride);
    }
    waiting->count = kept;
}
