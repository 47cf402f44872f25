#include "modules/replication/parts.h"

#include "modules/links/any_link.h"
#include "modules/replication/deadlines.h"
#include "value/list.h"

enum { POOL_SLAB_BYTES = 8192 };

static void *allocate_fresh(WeftParts *parts, size_t order)
{
    WeftSpares *spares = &parts->spares[order];
    size_t room = (order + 1) * WEFT_POOL_STEP;
    if (!WEFT_PARTS_GROW(parts, spares->all, spares->made + 1))
        return NULL;
    if (parts->fresh_size < room) {
        parts->fresh = weft_allocate(parts->memory, POOL_SLAB_BYTES, 0);
        parts->fresh_size = parts->fresh ? POOL_SLAB_BYTES : 0;
    }
    if (!parts->fresh)
        return NULL;
    spares->made++;
    parts->fresh_size -= room;
    return (parts->fresh += room) - room;
}

void *weft_parts_allocate(WeftParts *parts, size_t size)
{
    size_t order = (size - 1) / WEFT_POOL_STEP;
    void *pointer;
    if (order >= WEFT_POOL_SIZES) {
        pointer = weft_allocate(parts->memory, size, 0);
    } else if (parts->spares[order].count) {
        WeftSpares *spares = &parts->spares[order];
        pointer = spares->all[--spares->count];
        if (spares->count >= WEFT_PREFETCH_AHEAD)
            weft_state_prefetch(spares->all[spares->count - WEFT_PREFETCH_AHEAD]);
    } else {
        pointer = allocate_fresh(parts, order);
    }
    parts->in_use += pointer ? size : 0;
    return pointer;
}

void weft_parts_release(WeftParts *parts, void *pointer, size_t size)
{
    size_t order = (size - 1) / WEFT_POOL_STEP;
    parts->in_use -= size;
    if (order >= WEFT_POOL_SIZES)
        weft_release(parts->memory, pointer);
    else
        parts->spares[order].all[parts->spares[order].count++] = pointer;
}

WeftState *weft_state_make(WeftParts *parts, size_t size)
{
    WeftState *state = weft_parts_allocate(parts, sizeof *state + size * sizeof *state->words);
    if (!state)
        return NULL;
    state->users = 1;
    state->size = (uint32_t)size;
    memcpy(state->words, parts->scratch, size * sizeof *state->words);
    return state;
}

static WeftPartKind part_kind_of(const WeftType *type)
{
    return !type ? WEFT_PART_TAG : weft_item_type(type) ? WEFT_PART_LIST : WEFT_PART_VALUE;
}

static bool add_part(WeftParts *parts, WeftManager *manager, WeftPart part)
{
    if (!WEFT_PARTS_GROW(parts, parts->all, parts->count + 1))
        return false;
    WeftPart *added = &parts->all[parts->count++];
    *added = part;
    bool linked = part.kind == WEFT_PART_LINKS || part.kind == WEFT_PART_HANDLE;
    return part.kind == WEFT_PART_TAG || weft_codec_init(&added->codec, manager, part.type, linked);
}

static bool add_parts(WeftParts *parts, WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    if (!add_part(parts, manager, (WeftPart){.kind = WEFT_PART_HANDLE}))
        return false;
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftColumnInfo *info = &schema->columns[id];
        bool is_relation = weft_is_relation(schema, id);
        const WeftType *type = is_relation ? weft_link_data_type(schema, id) : info->size ? info->type : NULL;
        WeftPart part = {.kind = is_relation ? WEFT_PART_LINKS : part_kind_of(type),
                         .column = id,
                         .for_owner = info->replicate == WEFT_TO_OWNER,
                         .type = type};
        WeftPart deadline = {.kind = WEFT_PART_VALUE,
                             .column = weft_deadline_column(manager, id),
                             .for_owner = part.for_owner,
                             .type = &weft_deadline_type};
        if (info->replicate &&
            (!add_part(parts, manager, part) || (deadline.column && !add_part(parts, manager, deadline))))
            return false;
    }
    parts->first_singleton = parts->count;
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        const WeftType *type = schema->singletons[id].type;
        if (schema->singletons[id].replicate &&
            !add_part(parts, manager, (WeftPart){.kind = part_kind_of(type), .singleton = id, .type = type}))
            return false;
    }
    return true;
}

bool weft_parts_init(WeftParts *parts, WeftManager *manager)
{
    parts->memory = weft_memory_create_within(manager->memory);
    if (!parts->memory || !add_parts(parts, manager))
        return false;
    parts->group_count = (parts->count + WEFT_GROUP_PARTS - 1) / WEFT_GROUP_PARTS;
    if (!WEFT_PARTS_GROW(parts, parts->groups, parts->group_count) ||
        !WEFT_PARTS_GROW(parts, parts->scratch, 1 + parts->group_count) ||
        !WEFT_PARTS_GROW(parts, parts->due, parts->count + 1))
        return false;
    for (uint32_t i = 0; i < parts->count; i++)
        parts->groups[i / WEFT_GROUP_PARTS].size++;
    parts->empty = weft_state_make(parts, 1 + parts->group_count);
    return parts->empty != NULL;
}

void weft_parts_free(WeftParts *parts, WeftMemory *outer)
{
    for (uint32_t i = 0; i < parts->count; i++)
        weft_codec_free(&parts->all[i].codec, outer);
    if (parts->memory)
        weft_memory_destroy(parts->memory);
}
