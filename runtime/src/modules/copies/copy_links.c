/* Copying the links that start at a copy's sources. Each entity's links keep their order. */
#include "modules/copies/copies.h"
#include "modules/links/links.h"
#include "modules/relations/relations.h"

static bool copy_single(WeftCopy *copy, const WeftRelationInfo *relation)
{
    const WeftManager *from = copy->from;
    for (uint32_t place = 0; place < copy->count; place++) {
        uint32_t slot = weft_slot(copy->sources[place]);
        for (uint32_t source = weft_first_source(from, relation, slot); source != WEFT_NO_SLOT;
             source = weft_sibling(from, relation, source)->next) {
            uint32_t other = copy->place_of(copy, weft_handle(from, source));
            if (other != WEFT_NO_PLACE &&
                !weft_relations(copy->to)->link_unchecked(copy->to, relation, weft_slot(copy->made[other]),
                                                          copy->made[place]))
                return false;
        }
    }
    for (uint32_t place = 0; copy->outside && place < copy->count; place++) {
        if (weft_holds(copy->to, relation->targets, weft_slot(copy->made[place])))
            continue;
        WeftEntity target = weft_target(from, relation->targets, weft_slot(copy->sources[place]));
        target = target == WEFT_NO_ENTITY ? target : copy->outside(copy, target);
        if (weft_alive(copy->to, target) && !weft_relations(copy->to)->link_unchecked(
                                                copy->to, relation, weft_slot(copy->made[place]), target))
            return false;
    }
    return true;
}

static WeftEntity other_end(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end,
                            uint32_t number)
{
    return weft_handle(manager, weft_link_at(weft_link_store(manager, info), number)->slots[!end]);
}

static bool copy_targets(WeftCopy *copy, const WeftLinksInfo *info, uint8_t traits, uint32_t place)
{
    WeftManager *to = copy->to;
    WEFT_EACH_LINK (number, copy->from, info, WEFT_SOURCE, weft_slot(copy->sources[place])) {
        WeftEntity target = weft_copied_handle(copy, other_end(copy->from, info, WEFT_SOURCE, number));
        if (!weft_alive(to, target))
            continue;
        if (!weft_column_owner(to, info->column)
                 ->link(to, info->column, copy->made[place], target,
                        weft_link_data(weft_link_store(copy->from, info), number)))
            return false;
        if (traits)
            weft_copy_mend(copy, info->type, traits,
                           weft_link_data(weft_link_store(to, info),
                                          weft_link_between(to, info, copy->made[place], target)),
                           info->type->defaults);
    }
    return true;
}

static void order_sources(const WeftCopy *copy, const WeftLinksInfo *info, uint32_t place)
{
    WeftManager *to = copy->to;
    WEFT_EACH_LINK (number, copy->from, info, WEFT_TARGET, weft_slot(copy->sources[place])) {
        uint32_t other = copy->place_of(copy, other_end(copy->from, info, WEFT_TARGET, number));
        if (other != WEFT_NO_PLACE)
            weft_links(to)->move_last(to, info, WEFT_TARGET,
                                      weft_link_between(to, info, copy->made[other], copy->made[place]));
    }
}

static bool copy_many(WeftCopy *copy, const WeftLinksInfo *info)
{
    uint8_t traits = weft_copy_traits(info->type);
    for (uint32_t place = 0; place < copy->count; place++) {
        if (!copy_targets(copy, info, traits, place))
            return false;
    }
    for (uint32_t place = 0; place < copy->count; place++)
        order_sources(copy, info, place);
    return true;
}

/* The originals obey the relation's rules, so only memory can be lacking. */
bool weft_copy_links(WeftCopy *copy)
{
    const WeftRelationTable *single = weft_relation_table(copy->to);
    const WeftLinksTable *many = weft_links_table(copy->to->schema);
    bool ok = true;
    for (uint32_t i = 0; ok && single && i < single->count; i++)
        ok = !weft_view(copy->from, single->relations[i].targets)->count ||
             copy_single(copy, &single->relations[i]);
    for (uint32_t i = 0; ok && many && i < many->count; i++)
        ok = !weft_view(copy->from, many->relations[i].column)->count || copy_many(copy, &many->relations[i]);
    copy->status = ok ? copy->status : WEFT_ERROR_MEMORY;
    return ok;
}
