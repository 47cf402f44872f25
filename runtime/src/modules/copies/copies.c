/* The copier: sets of entities, their values, and the steps of a copy. */
#include "modules/copies/copies.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/mix.h"
#include "modules/links/any_link.h"
#include "modules/lists/lists.h"
#include "value/entity_type.h"
#include "value/fields.h"
#include "world/backlog.h"
#include "world/callback.h"
#include "world/entity.h"
#include "world/type_locals.h"

#include <string.h>

enum { LEAST_BITS = 5, MOST_BITS = 28 };

void weft_set_rehash(WeftEntitySet *set)
{
    memset(set->table, 0, sizeof *set->table << set->bits);
    for (uint32_t position = 0; position < set->count; position++)
        *weft_set_entry(set, set->entities[position]) = position + 1;
}

bool weft_set_grow(WeftMemory *memory, WeftEntitySet *set)
{
    uint32_t bits = set->bits ? set->bits + 1 : LEAST_BITS;
    if (weft_allocated_size(set->table) < sizeof *set->table << bits &&
        !(bits <= MOST_BITS &&
          weft_grow(memory, &set->entities, (size_t)1 << (bits - 1), sizeof *set->entities, false) &&
          weft_grow(memory, &set->table, (size_t)1 << bits, sizeof *set->table, false)))
        return false;
    set->bits = bits;
    set->multiplier = weft_mix((uintptr_t)set->table) | 1;
    weft_set_rehash(set);
    return true;
}

void weft_set_release(WeftMemory *memory, WeftEntitySet *set)
{
    weft_release(memory, set->entities);
    weft_release(memory, set->table);
    *set = (WeftEntitySet){0};
}

/* Copying components, tags and groups. Entities that are neighbours on both sides go together. */

uint32_t weft_place_in_set(const WeftCopy *copy, WeftEntity entity)
{
    return weft_set_place(copy->context, entity);
}

static uint8_t traits_of(const WeftType *type)
{
    if (!type)
        return 0;
    return (uint8_t)((weft_type_has_entities(type) ? WEFT_COPY_REFERS : 0) |
                     (weft_type_has_unsaved_fields(type) ? WEFT_COPY_UNSAVED : 0) |
                     (weft_item_type(type) ? WEFT_COPY_LIST : 0));
}

static WeftVisit note_reference(void *context, const WeftElement *element)
{
    WeftCopiedColumn *column = context;
    if (column->reference_count == WEFT_FEW_REFERENCES)
        return WEFT_VISIT_STOP;
    column->references[column->reference_count++] = (uint32_t)element->offset;
    return WEFT_VISIT_NEXT;
}

bool weft_find_few_references(const WeftType *type, WeftCopiedColumn *few)
{
    static const WeftVisitor visitor = {.kinds = WEFT_KIND_BIT(WEFT_KIND_ENTITY), .enter = note_reference};
    return weft_fields_walk(type, &visitor, few);
}

static WeftCopiedColumn copied_column(const WeftSchema *schema, WeftComponentId id)
{
    const WeftColumnInfo *info = &schema->columns[id];
    bool never = !weft_column_is_public(schema, id) || info->owner;
    uint8_t traits = (uint8_t)(traits_of(info->type ? info->type : weft_link_data_type(schema, id)) |
                               (never ? WEFT_COPY_NEVER : 0) | (info->local ? WEFT_COPY_LOCAL : 0));
    WeftCopiedColumn few = {0};
    return traits == WEFT_COPY_REFERS && weft_find_few_references(info->type, &few)
               ? few
               : (WeftCopiedColumn){.traits = traits};
}

WEFT_INLINE void remap_few(const WeftCopy *copy, const WeftCopiedColumn *column, unsigned char *value)
{
    for (uint32_t i = 0; i < column->reference_count; i++) {
        WeftEntity entity;
        memcpy(&entity, value + column->references[i], sizeof entity);
        entity = weft_copied_handle(copy, entity);
        memcpy(value + column->references[i], &entity, sizeof entity);
    }
}

/* Turns a value whose bytes were copied into the copy's own. `defaults` are for its unsaved fields. */
static void remap_value(const WeftCopy *copy, const WeftType *type, uint8_t traits, void *value,
                        const void *defaults)
{
    if (traits & WEFT_COPY_UNSAVED && !copy->whole)
        weft_reset_unsaved_fields(type, value, defaults);
    if (traits & WEFT_COPY_REFERS)
        weft_value_remap(type, value, weft_copied_handle, copy);
}

/* As weft_make_room for that many members, and notes the status of a failure. */
static bool make_room(WeftCopy *copy, WeftComponentId id, uint32_t block, uint32_t count)
{
    const WeftColumn *column = weft_view(copy->to, id);
    if (column->limit - column->count < count) {
        copy->status = WEFT_ERROR_CAPACITY;
        return weft_column_fail_full(copy->to, id);
    }
    if (weft_make_room(copy->to, id, block))
        return true;
    copy->status = WEFT_ERROR_MEMORY;
    return false;
}

static bool copy_member(WeftCopy *copy, WeftComponentId id, uint8_t traits, uint32_t source, uint32_t slot)
{
    WeftManager *to = copy->to;
    const WeftColumnInfo *info = &to->schema->columns[id];
    if (!make_room(copy, id, slot / 64, 1))
        return false;
    if (weft_view(to, id)->boxed)
        weft_boxes_give(weft_column(to, id), slot / 64, weft_bit(slot));
    if (info->size) {
        void *value = weft_value(to, id, slot, info->size);
        const void *original = weft_value(copy->from, id, source, info->size);
        if (!weft_value_assign(to, info->type, value, original, true)) {
            copy->status = WEFT_ERROR_MEMORY;
            return weft_out_of_memory(to, info->name);
        }
        WeftTypeId type =
            traits & WEFT_COPY_UNSAVED ? weft_type_of(copy->from, weft_handle(copy->from, source)) : 0;
        remap_value(copy, info->type, traits, value, weft_spawn_value(to->schema, type, id));
        remap_few(copy, &weft_copies(to)->columns[id], value);
    }
    weft_column_insert(to, id, slot);
    weft_tell_followers(to, id, slot);
    return true;
}

/* Bit 0 of `members` stands for `source`, and for `slot`. */
WEFT_INLINE bool copy_bytes(WeftCopy *copy, WeftComponentId id, uint32_t source, uint32_t slot,
                            uint64_t members)
{
    WeftManager *to = copy->to;
    size_t size = to->schema->columns[id].size;
    if (members == 1 && weft_column_has_room(to, id, slot / 64)) {
        weft_column_insert(to, id, slot);
        if (size)
            weft_copy_value(weft_value(to, id, slot, size), weft_value(copy->from, id, source, size), size);
        return true;
    }
    const WeftColumn *column = weft_view(to, id);
    if ((!weft_mask(to, id, slot / 64) || column->limit - column->count < 64) &&
        !make_room(copy, id, slot / 64, weft_bit_count(members)))
        return false;
    weft_column_insert_all(to, id, slot / 64, members << slot % 64);
    while (size && members) {
        WeftSpan span = weft_span_take(&members);
        memcpy(weft_value(to, id, slot + span.first, size),
               weft_value(copy->from, id, source + span.first, size), span.count * size);
    }
    return true;
}

/* Neither run leaves its block. */
static bool copy_run(WeftCopy *copy, uint32_t source, uint32_t slot, uint32_t count)
{
    const WeftCopiedColumn *columns = weft_copies(copy->to)->columns;
    unsigned skipped = WEFT_COPY_NEVER | (copy->whole ? 0 : WEFT_COPY_LOCAL);
    for (WeftBlockColumns each = weft_columns_in(copy->from, source / 64); weft_columns_next(&each);) {
        uint8_t traits = columns[each.id].traits;
        copy->columns |= weft_bit(each.id);
        if (traits & skipped)
            continue;
        uint64_t members =
            weft_cell(copy->from, each.id, source / 64)->mask >> source % 64 & UINT64_MAX >> (64 - count);
        const WeftColumn *column = weft_view(copy->to, each.id);
        if (members && !traits && !column->followers && !column->boxed) {
            if (!copy_bytes(copy, each.id, source, slot, members))
                return false;
            for (; columns[each.id].reference_count && members; members &= members - 1)
                remap_few(copy, &columns[each.id],
                          weft_value(copy->to, each.id, slot + weft_lowest_bit(members),
                                     copy->to->schema->columns[each.id].size));
            continue;
        }
        for (; members; members &= members - 1) {
            if (!copy_member(copy, each.id, traits, source + weft_lowest_bit(members),
                             slot + weft_lowest_bit(members)))
                return false;
        }
    }
    return true;
}

static bool copy_values(WeftCopy *copy)
{
    const uint32_t *by_slot = copy->by_slot;
    for (uint32_t at = 0, count; at < copy->count; at += count) {
        uint32_t source = weft_slot(copy->sources[by_slot ? by_slot[at] : at]);
        uint32_t slot = weft_slot(copy->made[by_slot ? by_slot[at] : at]);
        uint32_t most = 64 - (source % 64 > slot % 64 ? source : slot) % 64;
        for (count = 1; count < most && at + count < copy->count; count++) {
            uint32_t next = by_slot ? by_slot[at + count] : at + count;
            if (weft_slot(copy->sources[next]) != source + count ||
                weft_slot(copy->made[next]) != slot + count)
                break;
        }
        if (!copy_run(copy, source, slot, count))
            return false;
    }
    return true;
}

static bool give_locals(WeftCopy *copy)
{
    const WeftSchema *schema = copy->to->schema;
    for (uint32_t position = 0; position < copy->count; position++) {
        uint32_t slot = weft_slot(copy->made[position]);
        WeftTypeId type = weft_type_of(copy->to, copy->made[position]);
        for (uint32_t at = 0, id; (id = weft_next_type_local(schema, type, &at)) != WEFT_NO_COMPONENT;) {
            if (!make_room(copy, id, slot / 64, 1))
                return false;
            weft_give_spawn_value(copy->to, type, id, slot);
        }
    }
    return true;
}

static void remap_data(const WeftCopy *copy, WeftComponentId id, void *data)
{
    const WeftType *type = weft_link_data_type(copy->to->schema, id);
    remap_value(copy, type, weft_copies(copy->to)->columns[id].traits, data, type->defaults);
}

bool weft_copy_contents(WeftCopy *copy)
{
    if (copy->before_contents)
        copy->before_contents(copy);
    if (!copy_values(copy) ||
        (!copy->whole && weft_copies(copy->to)->types_have_locals && !give_locals(copy)))
        return false;
    copy->remap_data = remap_data;
    for (WeftModuleSet set = copy->from->on_copy; set;) {
        if (!weft_modules_take(copy->from, &set)->copy(copy)) {
            copy->status = copy->status == WEFT_OK ? WEFT_ERROR_MEMORY : copy->status;
            return false;
        }
    }
    return true;
}

/* Making a copy's entities, taking them back, and telling the game of them. */

/* The listeners hear of the arrivals that wait first. If a change is in progress they wait for its end. */
static void notify_listeners(WeftManager *manager, const WeftAnnouncement *announcement)
{
    const WeftEntity *arrivals = weft_copies(manager)->arrivals + announcement->first;
    WeftEntity first = arrivals[0];
    WeftEntity last = arrivals[announcement->count - 1];
    for (uint32_t left = announcement->count, slot;
         left && manager->depth == 1 && (slot = manager->backlog.first[WEFT_TO_NOTIFY]) != WEFT_NO_SLOT;
         left--) {
        if (weft_handle(manager, slot) < first || weft_handle(manager, slot) > last)
            return;
        weft_edit_notify(manager);
    }
}

/* Goes on with the innermost. After a jump, an entity's other hooks are still to run, but its on_create or
 * on_restore counts as done. */
static void announce(WeftManager *manager)
{
    WeftCopies *copies = weft_copies(manager);
    size_t top = copies->announcement_count - 1;
    const WeftAnnouncement own = copies->announcements[top];
    if (manager->schema->binding_count > 1) {
        for (uint32_t position = own.attached; position < own.count;
             copies->announcements[top].attached = ++position)
            weft_arrival_attach(manager, weft_slot(copies->arrivals[own.first + position]));
        for (uint32_t position = own.created; position < own.count; position++) {
            copies->announcements[top].created++;
            if (own.create)
                own.create(manager, &own, position);
            else
                weft_arrival_restore(manager, weft_slot(copies->arrivals[own.first + position]));
        }
    }
    if (own.count)
        notify_listeners(manager, &own);
    manager->loading = own.was_loading;
    copies->announcement_count = top;
    if (!top)
        copies->module.ops = NULL;
    copies->arrival_count = own.first;
    if (own.finish)
        own.finish(&own);
}

static void recover(WeftManager *manager)
{
    while (weft_copies(manager)->announcement_count)
        announce(manager);
}

/* The module rests between announcements, so that a plug-in that has made copies may be unloaded. */
static const WeftModuleOps while_announcing = {.recover = recover};

WeftCopies *weft_copies_join(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    WeftCopies *copies = weft_module_join(manager, WEFT_MODULE_COPIES, sizeof *copies, NULL);
    if (copies && copies->columns)
        return copies;
    if (!copies || !WEFT_GROW(manager, copies->columns, schema->column_count)) {
        weft_out_of_memory(manager, "copying entities");
        return NULL;
    }
    for (WeftComponentId id = 0; id < schema->column_count; id++)
        copies->columns[id] = copied_column(schema, id);
    copies->types_have_locals = weft_types_have_locals(schema);
    return copies;
}

/* Entities of one type, all in one block of the source. */
typedef struct Alike {
    uint32_t block;
    uint64_t mask;
    WeftTypeId type;
} Alike;

static Alike find_alike(const WeftManager *from, uint32_t slot)
{
    Alike alike = {slot / 64, UINT64_MAX, 0};
    for (WeftBlockColumns each = weft_columns_in(from, alike.block); weft_columns_next(&each);) {
        const WeftColumnInfo *info = &from->schema->columns[each.id];
        if (info->kind != WEFT_COLUMN_TYPE)
            continue;
        uint64_t mask = weft_cell(from, each.id, alike.block)->mask;
        if (mask & weft_bit(slot))
            return (Alike){alike.block, mask, info->index};
        alike.mask &= ~mask;
    }
    return alike;
}

static bool is_alike(Alike alike, WeftEntity source)
{
    return weft_slot(source) / 64 == alike.block && alike.mask & weft_bit(weft_slot(source));
}

/* Makes the next entities while they are alike, in the holes that weft_slot_find would give them. It leaves
 * the block's last hole, so the block stays open. */
static void fill_block(WeftCopy *copy, WeftEntity *made, Alike alike, uint32_t block)
{
    WeftManager *to = copy->to;
    const WeftColumn *column = weft_view(to, WEFT_ENTITIES);
    WeftEntity *handles = column->cells[block].chunk;
    WeftEntity next = to->next_handle | (WeftEntity)block * 64;
    uint64_t all_holes = ~weft_slots_taken(to, block);
    uint64_t holes = all_holes;
    uint32_t position = copy->made_count;
    uint32_t room = (uint32_t)(column->limit - column->count);
    uint32_t end = copy->count - position < room ? copy->count : position + room;
    for (; position < end && holes & (holes - 1) && is_alike(alike, copy->sources[position]);
         holes &= holes - 1) {
        made[position++] = handles[weft_lowest_bit(holes)] = next | weft_lowest_bit(holes);
        next += WEFT_MAX_SLOTS;
    }
    weft_column_insert_all(to, WEFT_ENTITIES, block, all_holes & ~holes);
    to->next_handle = next - (WeftEntity)block * 64;
    copy->made_count = position;
}

static bool make_entities(WeftCopy *copy, WeftEntity *made)
{
    WeftManager *to = copy->to;
    Alike alike = {0, 0, 0};
    while (copy->made_count < copy->count) {
        WeftEntity source = copy->sources[copy->made_count];
        if (!is_alike(alike, source))
            alike = find_alike(copy->from, weft_slot(source));
        uint32_t slot = weft_slot_find(to, alike.type);
        if (slot == WEFT_NO_SLOT) {
            bool is_full = weft_view(to, WEFT_ENTITIES)->length == to->block_limit;
            copy->status = is_full ? WEFT_ERROR_CAPACITY : WEFT_ERROR_MEMORY;
            return false;
        }
        if (!weft_column_has_room(to, WEFT_ENTITIES, slot / 64) &&
            !make_room(copy, WEFT_ENTITIES, slot / 64, 1))
            return false;
        made[copy->made_count++] = to->next_handle | slot;
        weft_slot_take(to, slot, alike.type);
        if (to->block_types[slot / 64] == alike.type)
            fill_block(copy, made, alike, slot / 64);
    }
    for (uint32_t position = 0; to->listener_count && position < copy->count; position++)
        weft_backlog_touch(&to->backlog, weft_slot(made[position]), WEFT_NO_COLUMN);
    return true;
}

static WeftStatus prepare(WeftManager *manager, uint32_t count)
{
    if (manager->clearing || !weft_require_changeable(manager))
        return WEFT_ERROR_MISUSE;
    if (count > (WEFT_DEFERRED - manager->next_handle) >> WEFT_SLOT_BITS) {
        weft_fail(manager, WEFT_ERROR_CAPACITY, "the world has issued every handle that it can");
        return WEFT_ERROR_CAPACITY;
    }
    WeftCopies *copies = weft_copies_join(manager);
    if (!copies)
        return WEFT_ERROR_MEMORY;
    /* One to spare, so that the stack is there even for a copy of nothing. */
    size_t arrivals = copies->arrival_count + count + 1;
    size_t announcements = copies->announcement_count + 1;
    return (WEFT_HOLDS(copies->arrivals, arrivals) && WEFT_HOLDS(copies->announcements, announcements)) ||
                   (WEFT_GROW_AHEAD(manager, copies->arrivals, arrivals) &&
                    WEFT_GROW_AHEAD(manager, copies->announcements, announcements)) ||
                   weft_out_of_memory(manager, "copying entities")
               ? WEFT_OK
               : WEFT_ERROR_MEMORY;
}

bool weft_copy_begin(WeftCopy *copy)
{
    WeftManager *to = copy->to;
    if ((copy->status = prepare(to, copy->count)) != WEFT_OK)
        return false;
    WeftEntity *made = weft_copies(to)->arrivals + weft_copies(to)->arrival_count;
    copy->made = made;
    copy->first_handle = to->next_handle;
    weft_edit_begin(to);
    to->edits++;
    if (make_entities(copy, made) && weft_copy_contents(copy))
        return true;
    weft_copy_cancel(copy);
    return false;
}

/* No hook has run and no listener has heard, so none runs now. Only copies link to copies. */
void weft_copy_cancel(WeftCopy *copy)
{
    WeftManager *to = copy->to;
    for (uint32_t position = 0; position < copy->made_count; position++) {
        if (to->has_callbacks)
            weft_backlog_refuse(&to->backlog, weft_slot(copy->made[position]));
        weft_destroy(to, copy->made[position]);
    }
    to->next_handle = copy->first_handle;
    weft_edit_end(to);
}

void weft_copy_announce(WeftCopy *copy, WeftAnnouncement announcement)
{
    WeftManager *to = copy->to;
    WeftCopies *copies = weft_copies(to);
    weft_copy_finish(copy);
    announcement.first = copies->arrival_count;
    announcement.count = copy->count;
    announcement.was_loading = to->loading;
    copies->arrival_count += copy->count;
    if (!copies->announcement_count)
        copies->module.ops = &while_announcing;
    copies->announcements[copies->announcement_count++] = announcement;
    to->loading = false;
    for (uint32_t position = 0; copy->placed && position < copy->count; position++)
        copy->placed(to, copy->sources[position], copies->arrivals[announcement.first + position],
                     copy->user);
    announce(to);
    weft_edit_end(to);
}
