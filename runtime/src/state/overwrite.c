/* Overwriting a world, and finding which of its entities survive that.
 *
 * A world's history is a list of branches, each with a random id and a range of creation counts. A snapshot
 * copies it. Two states mean the same entity by a count up to the end of their latest common branch, so a
 * restore costs no bytes per entity. That becomes a map of handles for each module's `remap`. Only across a
 * compaction does the map need a table. A watch and a buffer that is still recording are WeftHolders: they
 * are left a note, and catch up when they are next used. */
#include "state/overwrite.h"

#include "base/hash_table.h"
#include "schedule/system.h"
#include "storage/extent.h"
#include "value/fields.h"
#include "world/entity.h"
#include "world/module.h"

#include <string.h>

bool weft_overwrite_reserve(WeftManager *manager, WeftComponentId id, WeftExtent extent)
{
    return (id == WEFT_ENTITIES ? weft_world_grow(manager, extent.end)
                                : weft_column_grow(manager, id, extent.end)) &&
           weft_column_reserve(manager, id, extent.blocks) &&
           (!weft_view(manager, id)->boxed || weft_boxes_reserve(manager, id, extent.members));
}

void weft_overwrite_keep(WeftManager *manager, WeftComponentId id, const uint64_t *summary, uint32_t end)
{
    WeftColumn *column = weft_column(manager, id);
    for (uint32_t word = 0; column->count && word < weft_words_for(column->length); word++) {
        /* Any of the old members' boxes may be needed. */
        uint64_t kept = word < weft_words_for(end) && !column->boxed ? summary[word] : 0;
        for (uint64_t bits = column->summary[word] & ~kept; bits; bits &= bits - 1) {
            uint32_t block = word * 64 + weft_lowest_bit(bits);
            column->count -= weft_bit_count(column->cells[block].mask);
            column->cells[block].mask = 0;
            if (column->marks)
                column->marks[block].attached = 0;
            weft_column_close(manager, id, block);
        }
    }
}

void weft_overwrite_finish(WeftManager *manager)
{
    /* A restore that stamps what it changes keeps up the sets of blocks too. */
    if (!manager->history.restore_began) {
        weft_slots_rebuild(manager);
        weft_stamp_everything(manager);
    }
    manager->edits++;
    manager->schedule_stale = true;
    manager->next_rank = 0;
    for (WeftSystemId id = 1; id < manager->system_count; id++) {
        const WeftSystem *system = &manager->systems[id];
        if (system->rank >= manager->next_rank)
            manager->next_rank = system->rank + 1;
        if (system->added)
            weft_system_list(manager, id);
        else if (id < manager->schema->system_count)
            WEFT_TELL_MODULES(manager, system_removed, manager, id)
    }
    WEFT_TELL_MODULES(manager, overwritten, manager)
}

WeftSurvivors weft_survivors_of(const WeftManager *manager, WeftPast past)
{
    WeftEntity shared = weft_history_shared(manager, past);
    return (WeftSurvivors){
        .shared = shared, .moved = shared > WEFT_MAX_SLOTS && past.compaction != manager->history.compaction};
}

bool weft_survivors_reserve(const WeftManager *manager, WeftSurvivors *survivors, size_t count)
{
    survivors->size = (uint32_t)(2 * count + 1);
    return WEFT_GROW(manager, survivors->table, survivors->size);
}

/* The entry with this handle's creation count, or the empty one where it belongs. */
static WeftEntity *entry_for(const WeftSurvivors *survivors, WeftEntity entity)
{
    uint64_t age = entity >> WEFT_SLOT_BITS;
    WeftEntity *entry;
    WEFT_FIND_ENTRY(entry, survivors->table, survivors->size, weft_mix(age), *entry >> WEFT_SLOT_BITS == age);
    return entry;
}

void weft_survivors_add(WeftSurvivors *survivors, WeftEntity entity)
{
    if (entity < survivors->shared)
        *entry_for(survivors, entity) = entity;
}

bool weft_survivors_now(const WeftManager *manager, WeftSurvivors *survivors)
{
    const WeftColumn *entities = weft_view(manager, WEFT_ENTITIES);
    *survivors = (WeftSurvivors){.shared = WEFT_DEFERRED, .moved = true};
    if (!weft_survivors_reserve(manager, survivors, entities->count))
        return false;
    WEFT_EACH_BLOCK (block, entities->summary, entities->length) {
        for (uint64_t mask = entities->cells[block].mask; mask; mask &= mask - 1)
            weft_survivors_add(survivors, weft_handle(manager, block * 64 + weft_lowest_bit(mask)));
    }
    return true;
}

WeftEntity weft_survivors_find(const WeftSurvivors *survivors, WeftEntity entity)
{
    return *entry_for(survivors, entity);
}

WeftEntity weft_survivor_handle(const void *survivors, WeftEntity entity)
{
    const WeftSurvivors *all = survivors;
    if (entity >= all->shared)
        return entity & WEFT_DEFERRED ? entity : WEFT_NO_ENTITY;
    WeftEntity found = all->moved ? weft_survivors_find(all, entity) : WEFT_NO_ENTITY;
    return found != WEFT_NO_ENTITY ? found : entity;
}

/* Where a value's handles are. Walking its fields for each member would cost more than the rest of a
 * rollback. */
typedef struct Offsets {
    size_t all[16];
    size_t count;
} Offsets;

static WeftVisit note_offset(void *context, const WeftElement *element)
{
    Offsets *offsets = context;
    if (element->field->kind == WEFT_KIND_LIST || offsets->count == sizeof offsets->all / sizeof(size_t))
        return WEFT_VISIT_STOP;
    offsets->all[offsets->count++] = element->offset;
    return WEFT_VISIT_NEXT;
}

static void remap_cell(WeftCell cell, const WeftType *type, const Offsets *offsets, WeftEntityMap *map,
                       const void *context)
{
    for (uint64_t mask = offsets ? 0 : cell.mask; mask; mask &= mask - 1)
        weft_value_remap(type, weft_chunk_value(cell.chunk, weft_lowest_bit(mask), type->size), map, context);
    for (size_t i = 0; offsets && i < offsets->count; i++) {
        for (uint64_t mask = cell.mask; mask; mask &= mask - 1) {
            unsigned char *address =
                (unsigned char *)weft_chunk_value(cell.chunk, weft_lowest_bit(mask), type->size) +
                offsets->all[i];
            WeftEntity entity;
            memcpy(&entity, address, sizeof entity);
            entity = map(context, entity);
            memcpy(address, &entity, sizeof entity);
        }
    }
}

/* A map that notes what another does, for a world with stamps. */
typedef struct Remapping {
    WeftEntityMap *map;
    const void *context;
    bool changed;
    WeftEntity highest; /* of its results */
} Remapping;

static WeftEntity map_and_note(const void *context, WeftEntity entity)
{
    Remapping *remapping = (Remapping *)context;
    WeftEntity result = remapping->map(remapping->context, entity);
    remapping->changed |= result != entity;
    if (result > remapping->highest && !(result & WEFT_DEFERRED))
        remapping->highest = result;
    return result;
}

static void remap_stamped(WeftManager *manager, WeftComponentId id, uint32_t block, uint64_t slots,
                          const Offsets *offsets, Remapping *remapping)
{
    WeftCell cell = *weft_cell(manager, id, block);
    cell.mask &= slots;
    remapping->changed = false;
    remap_cell(cell, manager->schema->columns[id].type, offsets, map_and_note, remapping);
    if (remapping->changed) {
        weft_stamp_mask(manager, id, block, cell.mask);
        weft_column(manager, id)->stamps.exposed = manager->stamping.now;
    }
}

/* Unless `since` is 0, the map changes nothing in tracked values that have not been written since. */
static void remap_column(WeftManager *manager, WeftComponentId id, Remapping *remapping, WeftTime since)
{
    static const WeftVisitor visitor = {
        .kinds = WEFT_KIND_BIT(WEFT_KIND_ENTITY) | WEFT_KIND_BIT(WEFT_KIND_LIST), .enter = note_offset};
    const WeftColumn *column = weft_view(manager, id);
    const WeftType *type = manager->schema->columns[id].type;
    Offsets found = {.count = 0};
    const Offsets *offsets = weft_fields_walk(type, &visitor, &found) ? &found : NULL;
    if (since && weft_column_is_tracked(manager, id)) {
        for (WeftWritten each = weft_written(id, since); weft_written_next(manager, &each);)
            remap_stamped(manager, id, each.block, each.mask, offsets, remapping);
        return;
    }
    WEFT_EACH_BLOCK (block, column->summary, column->length) {
        if (column->stamped)
            remap_stamped(manager, id, block, UINT64_MAX, offsets, remapping);
        else
            remap_cell(column->cells[block], type, offsets, remapping->map, remapping->context);
    }
}

/* Holders hear first, so what another thread passes from one to a module meanwhile is not missed by both. */
static void follow(WeftManager *manager, WeftOutdated outdated, WeftEntityMap *map, const void *context,
                   bool state_too)
{
    const WeftSchema *schema = manager->schema;
    WeftHistory *history = &manager->history;
    bool only_written = weft_overwritten_since(manager) &&
                        !weft_everything_written(manager, history->remapped) &&
                        history->highest_local < outdated.shared;
    Remapping remapping = {map, context, false, only_written ? history->highest_local : WEFT_NO_ENTITY};
    weft_holders_tell(manager, outdated);
    for (WeftComponentId id = 1; id < schema->column_count; id++) {
        const WeftColumnInfo *info = &schema->columns[id];
        WeftEntity highest = remapping.highest;
        if ((info->local || state_too) && weft_view(manager, id)->count && info->type &&
            weft_type_has_entities(info->type))
            remap_column(manager, id, &remapping, only_written ? history->remapped : 0);
        remapping.highest = info->tracked ? remapping.highest : highest;
    }
    history->highest_local = remapping.highest;
    history->remapped = history->restore_began;
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        remapping.changed = false;
        if (schema->singletons[id].local || state_too)
            weft_value_remap(schema->singletons[id].type, manager->singletons[id], map_and_note, &remapping);
        if (remapping.changed)
            weft_stamp_singleton(manager, id);
    }
    WEFT_TELL_MODULES(manager, remap, manager, map, context)
}

/* A load leaves the transient fields of singletons as they are, so it remaps the state too. */
void weft_survivors_follow(WeftManager *manager, const WeftSurvivors *survivors, bool loading)
{
    if (survivors->shared >= manager->next_handle && !survivors->moved)
        return;
    follow(manager, (WeftOutdated){survivors->shared, survivors->moved}, weft_survivor_handle, survivors,
           loading);
}

void weft_moved_follow(WeftManager *manager, WeftEntityMap *map, const void *context)
{
    follow(manager, (WeftOutdated){WEFT_DEFERRED, true}, map, context, true);
}
