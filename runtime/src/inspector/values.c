#include "inspector/values.h"

#include "base/text.h"
#include "modules/links/any_link.h"
#include "state/checksum.h"
#include "value/fields.h"
#include "value/kind.h"
#include "value/list.h"
#include "value/reference.h"

enum { MOST_STEPS = 128, ITEMS_SHOWN = 256, TEXT_SHOWN = 1 << 20, LINKS_SHOWN = 50, LINKS_RECORDED = 256 };

#define SINGLETON_BIT ((uint32_t)1 << 31)

const WeftType *weft_data_type(const WeftManager *manager, WeftComponentId id)
{
    return weft_component_kind(manager, id) == WEFT_COMPONENT_DATA ? weft_component_type(manager, id)
                                                                   : weft_link_type(manager, id);
}

WeftComponentId weft_column_read(const WeftManager *manager, WeftIn *in)
{
    WeftComponentId id = (WeftComponentId)weft_in_number(in, 4);
    in->malformed |= id != WEFT_ENTITIES && !weft_column_is_public(manager->schema, id);
    return in->malformed ? WEFT_ENTITIES : id;
}

static void step_in(WeftPlace *place, const WeftType **inside, WeftIn *in)
{
    in->malformed |= !*inside || !(*inside)->field_count;
    if (in->malformed)
        return;
    place->is_part = true;
    place->field = (*inside)->fields[weft_in_at_most(in, (uint32_t)(*inside)->field_count - 1)];
    bool is_list = place->field.kind == WEFT_KIND_LIST;
    size_t index = weft_in_at_most(in, is_list ? UINT32_MAX : (uint32_t)place->field.count - 1);
    if (is_list) {
        place->item = place->field.type;
        place->index = index;
    } else {
        place->offset += place->field.offset + index * place->field.size;
    }
    *inside = is_list || place->field.kind == WEFT_KIND_STRUCT ? place->field.type : NULL;
}

WeftPlace weft_place_read(const WeftManager *manager, WeftIn *in)
{
    uint32_t owner = weft_in_at_most(in, UINT32_MAX);
    WeftPlace place = {.field.kind = WEFT_KIND_OPAQUE};
    if (owner & SINGLETON_BIT) {
        place.singleton = owner & ~SINGLETON_BIT;
        place.type = weft_singleton_type(manager, place.singleton);
        in->malformed |= !place.type;
    } else if (owner == WEFT_ENTITIES || weft_column_is_public(manager->schema, owner)) {
        place.column = owner;
        place.type = weft_data_type(manager, owner);
    } else {
        in->malformed = true;
    }
    if (place.type)
        place.field = weft_item_type(place.type) ? *place.type->fields : weft_field_for(place.type);
    const WeftType *inside = place.type;
    for (uint32_t steps = weft_in_at_most(in, MOST_STEPS); steps; steps--)
        step_in(&place, &inside, in);
    /* An item is reached through its one field. */
    in->malformed |= place.item && place.field.kind == WEFT_KIND_LIST;
    place.field.offset = 0;
    place.field.count = 1;
    place.field.shape = NULL;
    return place;
}

static void put_struct(WeftOut *out, const WeftManager *manager, const WeftType *type,
                       const unsigned char *value)
{
    for (const WeftField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        for (size_t i = 0; i < field->count && !out->failed; i++)
            weft_put_element(out, manager, field, value + field->offset + i * field->size,
                             (WeftItemRange){0, ITEMS_SHOWN});
    }
}

static void put_list(WeftOut *out, const WeftManager *manager, const WeftType *item, const WeftList *list,
                     WeftItemRange range)
{
    bool is_text = weft_items_are_text(item);
    /* Where a few items would do, a line of text does. */
    if (is_text)
        range = (WeftItemRange){0, range.count < ITEMS_SHOWN ? ITEMS_SHOWN : TEXT_SHOWN};
    size_t count = weft_range_count(range, list->count);
    weft_out_number(out, list->count, 4);
    weft_out_number(out, count, 4);
    if (is_text)
        weft_out_bytes(out, list->items, count);
    for (size_t i = 0; !is_text && i < count; i++)
        put_struct(out, manager, item, weft_item_at(list, item, range.first + i));
}

static void put_enum(WeftOut *out, const WeftField *field, const void *value)
{
    uint64_t bits = weft_native_get(value, field->size);
    size_t index = weft_enumerator_of(field->type, bits);
    weft_out_number(out, index < field->type->enumerator_count ? index : UINT32_MAX, 4);
    if (index == field->type->enumerator_count)
        weft_out_number(out, (uint64_t)weft_sign_extend(bits, field->size), 8);
}

/* An id that no row has is spelt as weft_entity_format does. */
static void put_reference(WeftOut *out, const WeftTableKeys *keys, WeftRowId id)
{
    if (id <= keys->count) {
        weft_out_bytes(out, keys->of[id] - 1, weft_key_length(keys->of[id]) + 1);
        return;
    }
    WeftDigits digits = weft_decimal(id);
    weft_out_number(out, strlen(digits.text) + 1, 1);
    weft_out_bytes(out, "?", 1);
    weft_out_bytes(out, digits.text, strlen(digits.text));
}

void weft_put_element(WeftOut *out, const WeftManager *manager, const WeftField *field, const void *value,
                      WeftItemRange items)
{
    switch (field->kind) {
    case WEFT_KIND_OPAQUE:
        break;
    case WEFT_KIND_STRUCT:
        put_struct(out, manager, field->type, value);
        break;
    case WEFT_KIND_LIST:
        put_list(out, manager, field->type, value, items);
        break;
    case WEFT_KIND_ENUM:
        put_enum(out, field, value);
        break;
    case WEFT_KIND_REFERENCE:
        put_reference(out, weft_keys_for(manager->row_keys, field), weft_row_id_at(value));
        break;
    case WEFT_KIND_STRING:
        weft_out_number(out, weft_string_length(value, field->size), 4);
        weft_out_bytes(out, value, weft_string_length(value, field->size));
        break;
    default:
        weft_out_number(out, weft_canonical(field->kind, weft_native_get(value, field->size)),
                        field->kind == WEFT_KIND_FLAGS  ? 8
                        : field->kind == WEFT_KIND_BOOL ? 1
                                                        : field->size);
    }
}

void weft_put_links(WeftOut *out, WeftManager *manager, WeftComponentId id, WeftEntity entity, bool sources,
                    WeftItemRange range)
{
    WeftEnd end = sources ? WEFT_TARGET : WEFT_SOURCE;
    bool has_links = weft_is_relation(manager->schema, id) && weft_alive(manager, entity);
    size_t total = has_links ? weft_any_link_count(manager, id, end, entity) : 0;
    size_t count = weft_range_count(range, total), at = 0;
    weft_out_number(out, total, 4);
    weft_out_number(out, count, 4);
    if (!count)
        return;
    /* In the middle of a frame, a mirror has a source's target but not yet its siblings. */
    if (!sources && !weft_has_many_targets(manager->schema, id)) {
        weft_out_number(out, weft_target(manager, id, weft_slot(entity)), 8);
        return;
    }
    WEFT_EACH_ANY_LINK (link, manager, id, end, entity) {
        if (at++ < range.first)
            continue;
        weft_out_number(out, link.ends[!end], 8);
        if (link.data)
            put_struct(out, manager, weft_link_type(manager, id), link.data);
        if (at == range.first + count)
            break;
    }
}

static void put_singletons(WeftOut *out, const WeftManager *manager, bool whole)
{
    for (uint32_t i = 0; i < manager->schema->singleton_count; i++) {
        if (whole || !manager->schema->singletons[i].local) {
            weft_out_number(out, SINGLETON_BIT | (i + 1), 4);
            put_struct(out, manager, manager->schema->singletons[i].type, manager->singletons[i]);
        }
    }
}

static void put_columns(WeftOut *out, WeftManager *manager, WeftEntity entity, bool whole)
{
    WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
        const WeftColumnInfo *info = &manager->schema->columns[id];
        if (!weft_holds(manager, id, weft_slot(entity)) || info->derived || (info->local && !whole))
            continue;
        weft_out_number(out, id, 4);
        if (info->kind == WEFT_COLUMN_COMPONENT)
            put_struct(out, manager, info->type, weft_component_peek(manager, entity, id));
        else if (info->owner)
            weft_put_links(out, manager, id, entity, false,
                           (WeftItemRange){0, whole ? LINKS_SHOWN : LINKS_RECORDED});
    }
}

static void put_digest(WeftOut *out, uint32_t owner, size_t first, uint64_t digest)
{
    weft_out_number(out, owner, 4);
    weft_out_number(out, first, 4);
    weft_out_number(out, digest, 8);
}

static void put_items_left_out(WeftOut *out, uint32_t owner, const WeftType *type, const void *value)
{
    const WeftType *item = weft_item_type(type);
    const WeftList *list = value;
    size_t first = item && weft_items_are_text(item) ? TEXT_SHOWN : ITEMS_SHOWN;
    if (item && list->count > first)
        put_digest(out, owner, first,
                   weft_checksum_end(weft_checksum_begin(), weft_item_at(list, item, first),
                                     (list->count - first) * item->size));
}

static void put_links_left_out(WeftOut *out, const WeftManager *manager, WeftComponentId id,
                               WeftEntity entity)
{
    const WeftType *type = weft_link_type(manager, id);
    uint64_t digest = 0;
    size_t count = 0;
    WEFT_EACH_ANY_LINK (link, manager, id, WEFT_SOURCE, entity) {
        if (count++ < LINKS_RECORDED)
            continue;
        digest = weft_mix(digest ^ link.ends[WEFT_TARGET] >> WEFT_SLOT_BITS);
        digest = link.data ? weft_key_hash(digest, link.data, type->size) : digest;
    }
    if (count > LINKS_RECORDED)
        put_digest(out, id, LINKS_RECORDED, digest);
}

/* So that a history tells of a change far into a list, or among many links. */
static void put_left_out(WeftOut *out, const WeftManager *manager, WeftEntity entity)
{
    const WeftSchema *schema = manager->schema;
    for (uint32_t i = 0; entity == WEFT_ALL_SINGLETONS && i < schema->singleton_count; i++) {
        if (!schema->singletons[i].local)
            put_items_left_out(out, SINGLETON_BIT | (i + 1), schema->singletons[i].type,
                               manager->singletons[i]);
    }
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftColumnInfo *info = &schema->columns[id];
        if (entity == WEFT_ALL_SINGLETONS || info->local || !weft_holds(manager, id, weft_slot(entity)))
            continue;
        if (info->kind == WEFT_COLUMN_COMPONENT)
            put_items_left_out(out, id, info->type, weft_component_peek(manager, entity, id));
        else if (info->kind == WEFT_COLUMN_MANY)
            put_links_left_out(out, manager, id, entity);
    }
}

void weft_put_entity(WeftOut *out, WeftManager *manager, WeftEntity entity, bool whole)
{
    if (entity == WEFT_ALL_SINGLETONS)
        put_singletons(out, manager, whole);
    else if (weft_alive(manager, entity))
        put_columns(out, manager, entity, whole);
    else
        return;
    weft_out_number(out, 0, 4);
    if (!whole)
        put_left_out(out, manager, entity);
    WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
        /* The sources of a symmetric relation are its targets. */
        bool is_symmetric =
            weft_has_many_targets(manager->schema, id) && weft_links_info(manager->schema, id)->symmetric;
        if (whole && !is_symmetric && weft_link_sources(manager, id, entity, NULL, 0)) {
            weft_out_number(out, id, 4);
            weft_put_links(out, manager, id, entity, true, (WeftItemRange){0, LINKS_SHOWN});
        }
    }
}
