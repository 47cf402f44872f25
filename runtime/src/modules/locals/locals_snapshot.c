/* The state code leaves local columns alone. So before a restore, the entities that will vanish must lose
 * theirs, and those that will have another slot must take theirs along. Afterwards, those that came back get
 * their type's. */
#include "state/overwrite.h"
#include "state/snapshot/snapshot.h"
#include "world/callback.h"
#include "world/module.h"
#include "world/type_locals.h"

#include <string.h>

static void detach(WeftManager *manager, uint32_t block, uint64_t vanishing)
{
    for (WeftBlockColumns each = weft_columns_in(manager, block); weft_columns_next(&each);) {
        const WeftColumnInfo *info = &manager->schema->columns[each.id];
        uint64_t mask =
            info->local && info->call_hook ? weft_cell(manager, each.id, block)->mask & vanishing : 0;
        for (; mask; mask &= mask - 1)
            weft_detach(manager, each.id, block * 64 + weft_lowest_bit(mask));
    }
}

static void erase(WeftManager *manager, uint32_t block, uint64_t vanishing)
{
    for (WeftBlockColumns each = weft_columns_in(manager, block); weft_columns_next(&each);) {
        if (!manager->schema->columns[each.id].local)
            continue;
        uint64_t mask = weft_cell(manager, each.id, block)->mask & vanishing;
        for (uint64_t left = weft_view(manager, each.id)->followers ? mask : 0; left; left &= left - 1)
            weft_tell_dropped(manager, each.id, block * 64 + weft_lowest_bit(left));
        weft_column_erase_all(manager, each.id, block, mask);
    }
}

/* A member on its way to its new slot. Its value follows it, and neither is aligned. */
typedef struct Parcel {
    uint32_t slot;
    bool attached;
} Parcel;

/* The blocks that a column's members will lie in. `seen` has a bit for each block of the world. */
static WeftExtent new_extent(const WeftManager *manager, WeftComponentId id, const WeftSurvivors *survivors,
                             uint64_t *seen)
{
    const WeftColumn *column = weft_view(manager, id);
    WeftExtent extent = {0, 0, column->count};
    memset(seen, 0, weft_words_for(weft_view(manager, WEFT_ENTITIES)->length) * sizeof *seen);
    WEFT_EACH_BLOCK (block, column->summary, column->length) {
        for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1) {
            WeftEntity entity =
                weft_survivors_find(survivors, weft_handle(manager, block * 64 + weft_lowest_bit(mask)));
            uint32_t to = weft_slot(entity) / 64;
            if (entity == WEFT_NO_ENTITY || (seen[to / 64] & weft_bit(to)))
                continue;
            seen[to / 64] |= weft_bit(to);
            extent.blocks++;
            extent.end = to < extent.end ? extent.end : to + 1;
        }
    }
    return extent;
}

static bool prepare(WeftManager *manager, WeftRestore *restore)
{
    for (WeftComponentId id = 1; restore->survivors.moved && id < manager->schema->column_count; id++) {
        const WeftColumnInfo *info = &manager->schema->columns[id];
        size_t count = info->local ? weft_view(manager, id)->count : 0;
        if (count && !(WEFT_GROW(manager, restore->scratch,
                                 weft_words_for(weft_view(manager, WEFT_ENTITIES)->length) +
                                     (count * (sizeof(Parcel) + info->size) + 7) / 8) &&
                       weft_overwrite_reserve(
                           manager, id, new_extent(manager, id, &restore->survivors, restore->scratch))))
            return false;
    }
    return !weft_types_have_locals(manager->schema) || weft_restore_list_returning(manager, restore);
}

/* Each member is a survivor by now. */
static void move_column(WeftManager *manager, WeftComponentId id, const WeftRestore *restore)
{
    WeftColumn *column = weft_column(manager, id);
    size_t size = manager->schema->columns[id].size;
    unsigned char *end = (unsigned char *)restore->scratch;
    WEFT_EACH_BLOCK (block, column->summary, column->length) {
        for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            Parcel parcel = {weft_slot(weft_survivors_find(&restore->survivors, weft_handle(manager, slot))),
                             column->marks && (column->marks[block].attached & weft_bit(slot))};
            memcpy(end, &parcel, sizeof parcel);
            if (size)
                memcpy(end + sizeof parcel, weft_value(manager, id, slot, size), size);
            end += sizeof parcel + size;
        }
    }
    weft_overwrite_keep(manager, id, NULL, 0);
    for (const unsigned char *next = (unsigned char *)restore->scratch; next < end;
         next += sizeof(Parcel) + size) {
        Parcel parcel;
        memcpy(&parcel, next, sizeof parcel);
        uint32_t block = parcel.slot / 64;
        weft_overwrite_chunk(manager, id, block, weft_mask(manager, id, block) | weft_bit(parcel.slot));
        if (size)
            memcpy(weft_value(manager, id, parcel.slot, size), next + sizeof parcel, size);
        if (parcel.attached)
            column->marks[block].attached |= weft_bit(parcel.slot);
    }
}

/* Every hook runs first, and so sees the whole of the old world. */
static void run_hooks(WeftManager *manager, const WeftRestore *restore)
{
    if (manager->schema->binding_count == 1)
        return;
    weft_edit_begin(manager);
    manager->frozen = true;
    weft_restore_each_vanishing(manager, restore, detach);
    manager->frozen = false;
    weft_edit_end(manager);
}

static void before_overwrite(WeftManager *manager, const WeftRestore *restore)
{
    weft_restore_each_vanishing(manager, restore, erase);
    for (WeftComponentId id = 1; restore->survivors.moved && id < manager->schema->column_count; id++) {
        if (manager->schema->columns[id].local && weft_view(manager, id)->count)
            move_column(manager, id, restore);
    }
}

/* False: there was no room, which is reported. */
static bool give(WeftManager *manager, uint32_t slot)
{
    WeftTypeId type = weft_type_of(manager, weft_handle(manager, slot));
    for (uint32_t at = 0, id; (id = weft_next_type_local(manager->schema, type, &at)) != WEFT_NO_COMPONENT;) {
        if (!weft_make_room(manager, id, slot / 64))
            return false;
        weft_give_spawn_value(manager, type, id, slot);
    }
    return true;
}

static bool attach(WeftManager *manager, uint32_t slot)
{
    WeftTypeId type = weft_type_of(manager, weft_handle(manager, slot));
    for (uint32_t at = 0, id; (id = weft_next_type_local(manager->schema, type, &at)) != WEFT_NO_COMPONENT;) {
        if (manager->schema->columns[id].call_hook && weft_holds(manager, id, slot))
            weft_attach(manager, id, slot);
    }
    return true;
}

static void each_returning(WeftManager *manager, const WeftRestore *restore,
                           bool (*visit)(WeftManager *manager, uint32_t slot))
{
    for (size_t i = 0; i < restore->returning_count; i++) {
        for (uint64_t mask = restore->returning[i].mask; mask; mask &= mask - 1) {
            if (!visit(manager, restore->returning[i].block * 64 + weft_lowest_bit(mask)))
                return;
        }
    }
}

static void after_restore(WeftManager *manager, const WeftRestore *restore)
{
    each_returning(manager, restore, give);
    if (manager->schema->binding_count == 1)
        return;
    weft_edit_begin(manager);
    manager->frozen = true;
    each_returning(manager, restore, attach);
    manager->frozen = false;
    weft_edit_end(manager);
}

const WeftSnapshotter weft_locals_snapshotter = {.prepare = prepare,
                                                 .before_restore = run_hooks,
                                                 .before_overwrite = before_overwrite,
                                                 .after_restore = after_restore};
