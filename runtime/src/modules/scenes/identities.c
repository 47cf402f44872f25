/* Placing a scene whose entities have UUIDs, or that names entities outside by theirs. Each of those has a
 * stand-in in the staging world. In the real one it is alive, or else away, as if it were streamed out. */
#include "modules/copies/away.h"
#include "modules/links/any_link.h"
#include "modules/scenes/scenes.h"
#include "modules/uuids/uuids.h"
#include "world/entity.h"

WeftEntity weft_scene_outside(const WeftCopy *copy, WeftEntity entity)
{
    const WeftScene *scene = copy->context;
    uint64_t position = (entity >> WEFT_SLOT_BITS) - 1 - scene->outside.first;
    return position < scene->outside.count ? scene->outsiders[position] : WEFT_NO_ENTITY;
}

bool weft_scene_prepare_identities(WeftScene *scene)
{
    WeftManager *world = scene->manager;
    const WeftManager *staged = scene->staging->manager;
    if (world->clearing || !weft_require_changeable(world))
        return false;
    if (!weft_away_reserve(world, 0, 0))
        return weft_out_of_memory(world, "a scene's UUIDs");
    /* Not afterwards, as on_create's args may hold a dead handle that the world does not have yet. */
    weft_away_prune(world);
    size_t links = weft_away(world)->waiting.count;
    size_t identities = (size_t)weft_away(world)->handles.count + scene->parts->count;
    for (uint32_t position = 0; position < scene->outside.count; position++) {
        uint32_t index = scene->outside.first + position;
        if (weft_uuid_find(world, scene->uuids[index]) != WEFT_NO_ENTITY)
            continue;
        identities += 2;
        WEFT_EACH_RELATION (id, staged->schema)
            links += weft_any_link_count(staged, id, WEFT_TARGET, scene->entities[index]);
    }
    return weft_away_reserve(world, identities, links) || weft_out_of_memory(world, "a scene's UUIDs");
}

void weft_scene_find_outsiders(WeftCopy *copy)
{
    const WeftScene *scene = copy->context;
    for (uint32_t position = 0; position < scene->outside.count; position++) {
        WeftEntity alive = weft_uuid_find(copy->to, scene->uuids[scene->outside.first + position]);
        scene->outsiders[position] = alive != WEFT_NO_ENTITY ? alive : weft_away_dead_handle(copy->to);
    }
}

static void await_outsider(const WeftCopy *copy, uint32_t index, WeftEntity handle)
{
    const WeftScene *scene = copy->context;
    WeftAway *away = weft_away(copy->to);
    weft_away_remember(away, handle, scene->uuids[index])->may_return = true;
    WeftEntity alias = WEFT_NO_ENTITY;
    WEFT_EACH_RELATION (id, copy->to->schema) {
        WEFT_EACH_ANY_LINK (link, copy->from, id, WEFT_TARGET, scene->entities[index]) {
            uint32_t source = copy->position_of(copy, link.ends[WEFT_SOURCE]);
            if (source == WEFT_NO_POSITION)
                continue;
            alias = alias != WEFT_NO_ENTITY ? alias : weft_away_new_alias(away, scene->uuids[index]);
            WeftEntity ends[2] = {copy->made[source], alias};
            WeftHeldLink *held = weft_held_links_add(copy->to->schema, &away->waiting, id, ends, link.data);
            weft_held_link_remap_data(copy->to->schema, held, weft_copied_handle, copy);
        }
    }
}

bool weft_scene_give_identities(WeftCopy *copy)
{
    const WeftScene *scene = copy->context;
    WeftManager *world = copy->to;
    if (!weft_uuids_offer(copy, scene->uuids) || !weft_away_make_links(copy)) {
        weft_away_cancel(copy);
        return false;
    }
    weft_away_drop_settled_links(copy);
    for (uint32_t position = 0; position < scene->outside.count; position++) {
        if (scene->outsiders[position] >= copy->first_handle)
            await_outsider(copy, scene->outside.first + position, scene->outsiders[position]);
    }
    /* References to them then outlast a level that is destroyed and placed again. */
    for (uint32_t position = 0; position < copy->count; position++) {
        if (weft_has(world, weft_uuid_column(world), copy->made[position]))
            weft_away_remember(weft_away(world), copy->made[position], scene->uuids[position])->may_return =
                true;
    }
    weft_away_repair(world, copy->first_handle);
    return true;
}
