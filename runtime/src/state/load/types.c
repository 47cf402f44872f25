/* Reading a save's description of a type, and matching it with the schema's. */
#include "state/load/load.h"

enum { MAX_DEPTH = 64, MAX_WIDTH = 1 << 30 };

/* By WeftKind. A string's is that of its length. */
static const uint8_t widths[] = {1, 1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 8, 4, 4, 0};

bool weft_load_append_node(WeftLoad *load)
{
    if (!weft_load_grow(load, &load->nodes, load->node_count + 1, sizeof *load->nodes))
        return false;
    WeftSavedField *node = &load->nodes[load->node_count++];
    *node = (WeftSavedField){.count = 1, .length = 1};
    return weft_load_name(load, &node->name);
}

static bool read_shape(WeftLoad *load, WeftSavedField *node)
{
    if (!weft_load_u32(load, &node->rank, 1))
        return false;
    if (node->rank > WEFT_MAX_DIMENSIONS)
        return weft_load_damaged(load, "an array has too many dimensions");
    for (uint32_t i = 0; i < node->rank; i++) {
        if (!weft_load_u32(load, &node->shape[i], 4))
            return false;
        if (!node->shape[i] || node->shape[i] > MAX_WIDTH / node->count)
            return weft_load_damaged(load, "an array is empty or too long");
        node->count *= node->shape[i];
    }
    return true;
}

static bool read_members(WeftLoad *load, size_t index, int depth);

/* Nodes go by index here, as appending one may move them all. */
static bool read_field(WeftLoad *load, size_t index, int depth)
{
    WeftSavedField *node = &load->nodes[index];
    uint32_t kind;
    if (!read_shape(load, node) || !weft_load_u32(load, &kind, 1))
        return false;
    if (kind >= sizeof widths)
        return weft_load_damaged(load, "a field is of an unknown kind");
    node->kind = (WeftKind)kind;
    node->width = widths[kind];
    node->varies = kind == WEFT_KIND_STRING;
    if (kind == WEFT_KIND_STRING)
        return weft_load_u32(load, &node->size, 4);
    if (kind != WEFT_KIND_ENUM && kind != WEFT_KIND_STRUCT)
        return true;
    if (!weft_load_name(load, &node->type_name) || !read_members(load, index, depth + 1))
        return false;
    /* So every element takes a byte at least, and the file's length bounds the work. */
    return load->nodes[index].length > 1 || weft_load_damaged(load, "a type is empty");
}

static bool read_members(WeftLoad *load, size_t index, int depth)
{
    uint32_t count;
    if (depth > MAX_DEPTH)
        return weft_load_damaged(load, "types are nested too deeply");
    if (!weft_load_u32(load, &count, 4))
        return false;
    for (; count; count--) {
        size_t member = load->node_count;
        if (!weft_load_append_node(load))
            return false;
        if (load->nodes[index].kind == WEFT_KIND_ENUM)
            continue;
        if (!read_field(load, member, depth))
            return false;
        WeftSavedField *node = &load->nodes[index];
        uint64_t width = node->width + (uint64_t)load->nodes[member].width * load->nodes[member].count;
        if (width > MAX_WIDTH)
            return weft_load_damaged(load, "a type is too large");
        node->width = (uint32_t)width;
        node->varies |= load->nodes[member].varies;
    }
    load->nodes[index].length = load->node_count - index;
    return true;
}

bool weft_load_type(WeftLoad *load, bool described)
{
    if (!weft_load_grow(load, &load->nodes, 1, sizeof *load->nodes))
        return false;
    load->node_count = 1;
    load->nodes[0] = (WeftSavedField){
        .name = load->item, .type_name = load->item, .kind = WEFT_KIND_STRUCT, .count = 1, .length = 1};
    return !described || read_members(load, 0, 1);
}

static bool suits(WeftSavedField *node, const WeftField *field)
{
    uint32_t rank = 0;
    for (; field->shape && field->shape[rank]; rank++)
        node->reshaped |= field->shape[rank] != node->shape[rank];
    node->reshaped |= rank != node->rank;
    bool numbers = node->kind <= WEFT_KIND_F64 && field->kind <= WEFT_KIND_F64;
    return (numbers || node->kind == field->kind) && (rank == node->rank || !rank || !node->rank);
}

static void bind_enum(const WeftLoad *load, WeftSavedField *node, const WeftType *type)
{
    for (WeftSavedField *value = node + 1; value < node + node->length; value++) {
        WeftSearch search = {.owner = node->type_name, .name = value->name};
        /* Most values keep their place, and an enum may be long. */
        size_t place = (size_t)(value - node - 1);
        if (place < type->enumerator_count && strcmp(type->enumerators[place].name, value->name) == 0) {
            value->number = (uint32_t)place;
            continue;
        }
        for (size_t i = 0; i < type->enumerator_count; i++)
            weft_search_offer(&search, i, type->enumerators[i].name, type->enumerators[i].former);
        value->number = weft_search_result(load, &search);
        value->retired = weft_load_retired(load, node->type_name, value->name);
    }
}

/* Leaves the member with no match if its data may be dropped. */
static bool match_field(WeftLoad *load, const WeftSavedField *owner, WeftSavedField *member,
                        const WeftType *type)
{
    WeftSearch search = {.owner = owner->type_name, .name = member->name};
    for (size_t i = 0; type && i < type->field_count; i++)
        weft_search_offer(&search, i, type->fields[i].name, type->fields[i].former);
    uint32_t found = weft_search_result(load, &search);
    const WeftField *field = type && found != WEFT_NO_MATCH ? &type->fields[found] : NULL;
    if (field && !weft_field_is_saved(field))
        return true;
    if (!field)
        return weft_load_may_drop(load, owner->type_name, member->name);
    member->owner = owner->type_name;
    member->retired = weft_load_retired(load, owner->type_name, member->name);
    if (!suits(member, field)) {
        member->reshaped = false;
        return member->retired || weft_load_type_mismatch(load, member, field, "");
    }
    for (const WeftSavedField *other = owner + 1; other < member; other += other->length) {
        if (other->field == field)
            return weft_load_fail(load, WEFT_ERROR_SCHEMA,
                                  "the save's %s holds both %s and %s, which have one place in the schema",
                                  owner->type_name, other->name, member->name);
    }
    member->field = field;
    if (member->reshaped && type->defaults) {
        const unsigned char *first = (const unsigned char *)type->defaults + field->offset;
        member->filler = memcmp(first, first + field->size, (field->count - 1) * field->size) ? NULL : first;
    }
    return true;
}

static bool bind(WeftLoad *load, WeftSavedField *node)
{
    const WeftField *field = node->field;
    if (node->kind == WEFT_KIND_ENUM)
        bind_enum(load, node, field->type);
    if (node->kind != WEFT_KIND_STRUCT) {
        node->same_bytes =
            weft_little_endian() && weft_kind_is_plain(node->kind) && node->kind == field->kind;
        return true;
    }
    size_t offset = 0;
    node->same_bytes = node->width == field->size;
    for (WeftSavedField *member = node + 1; member < node + node->length; member += member->length) {
        if (!match_field(load, node, member, field->type) || (member->field && !bind(load, member)))
            return false;
        node->same_bytes &=
            member->field && member->same_bytes && !member->reshaped && member->field->offset == offset;
        offset += (size_t)member->width * member->count;
    }
    return true;
}

bool weft_load_bind(WeftLoad *load, const WeftField *field)
{
    load->nodes[0].field = field;
    return bind(load, load->nodes);
}
