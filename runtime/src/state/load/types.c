/* Reading a save's description of a type, and matching it with the schema's. */
#include "state/load/load.h"
#include "value/print.h"

/* What an array keeps when its shape changes, and what it can do without. */

size_t weft_load_new_index(const WeftSavedField *node, size_t index)
{
    const WeftField *field = node->field;
    if (!field->shape || !node->rank)
        return index ? SIZE_MAX : 0;
    size_t found = 0;
    for (size_t i = node->rank, scale = 1; i-- > 0; scale *= field->shape[i]) {
        size_t position =
            node->indexes[i] ? node->indexes[i][index % node->shape[i]].now : index % node->shape[i];
        if (position >= field->shape[i])
            return SIZE_MAX;
        found += position * scale;
        index /= node->shape[i];
    }
    return found;
}

bool weft_load_is_retired(const WeftSavedField *node, size_t index)
{
    bool retired = node->retired;
    for (size_t i = node->rank; i-- > 0; index /= node->shape[i])
        retired |= node->indexes[i] && node->indexes[i][index % node->shape[i]].retired;
    return retired;
}

static const unsigned char *element_end(const WeftSavedField *node, const unsigned char *from)
{
    if (node->kind == WEFT_KIND_STRING)
        return from + 4 + (size_t)weft_little_get(from, 4);
    if (node->kind == WEFT_KIND_REFERENCE)
        return from + 1 + *from;
    if (!node->varies)
        return from + node->width;
    for (const WeftSavedField *member = node + 1; member < node + node->length; member += member->length) {
        for (size_t i = 0; i < member->count; i++)
            from = element_end(member, from);
    }
    return from;
}

static bool loads_as(const WeftSavedField *node, const unsigned char *from, const unsigned char *value);

static bool members_load_as(const WeftSavedField *node, const unsigned char *from, const unsigned char *value)
{
    for (const WeftSavedField *member = node + 1; member < node + node->length; member += member->length) {
        const WeftField *field = member->field;
        for (size_t i = 0; i < member->count; i++, from = element_end(member, from)) {
            if (!field)
                continue;
            size_t index = weft_load_new_index(member, i);
            if (index == SIZE_MAX
                    ? !weft_load_is_retired(member, i) && !weft_load_is_blank(member, from)
                    : !loads_as(member, from, value ? value + field->offset + index * field->size : NULL))
                return false;
        }
    }
    return true;
}

/* Whether the saved element would load as `value`, which is NULL for zeros. */
static bool loads_as(const WeftSavedField *node, const unsigned char *from, const unsigned char *value)
{
    const WeftField *field = node->field;
    if (node->kind == WEFT_KIND_STRUCT)
        return members_load_as(node, from, value);
    uint64_t bits = weft_little_get(from, node->width);
    if (node->kind == WEFT_KIND_STRING || node->kind == WEFT_KIND_REFERENCE)
        return value ? bits == weft_string_length(value, field->size) &&
                           !memcmp(from + node->width, value, (size_t)bits)
                     : !bits;
    uint64_t expected = value ? weft_canonical(field->kind, weft_native_get(value, field->size)) : 0;
    if (node->kind == WEFT_KIND_ENUM) {
        const WeftSavedField *name = bits < node->length - 1 ? node + 1 + bits : NULL;
        return name &&
               (name->number == WEFT_NO_MATCH ? name->retired
                                              : name->number == weft_enumerator_of(field->type, expected));
    }
    if (node->kind == WEFT_KIND_FLAGS) {
        for (; bits && weft_lowest_bit(bits) < node->length - 1; bits &= bits - 1) {
            const WeftSavedField *name = node + 1 + weft_lowest_bit(bits);
            if (name->number == WEFT_NO_MATCH && !name->retired)
                return false;
            expected ^= name->number == WEFT_NO_MATCH ? 0 : weft_bit(name->number);
        }
        return !bits && !expected;
    }
    if (node->kind != field->kind && !weft_convert_number(node->kind, node->width, field, &bits))
        return false;
    return weft_canonical(field->kind, bits & (UINT64_MAX >> (64 - 8 * field->size))) == expected;
}

bool weft_load_is_blank(const WeftSavedField *node, const unsigned char *element)
{
    const unsigned char *end = element_end(node, element);
    const unsigned char *byte = element;
    while (byte < end && !*byte)
        byte++;
    const WeftType *type = node->field->type;
    return byte == end || loads_as(node, element, type ? type->defaults : NULL) ||
           (node->filler && loads_as(node, element, node->filler));
}

/* Saying why a saved field does not fit the schema's. */

/* Long enough for any type and any number. */
typedef struct Phrase {
    char text[96];
} Phrase;

/* As a schema spells it, or else by its kind. */
static Phrase type_of(const WeftField *field)
{
    static const char *const kinds[] = {"bool", "char",   "i8",     "i16",   "i32",  "i64",      "u8",
                                        "u16",  "u32",    "u64",    "f32",   "f64",  "entity",   "string",
                                        "enum", "struct", "opaque", "flags", "list", "reference"};
    Phrase phrase;
    WeftText text = {phrase.text, sizeof phrase.text, 0};
    const char *article = field->shape                                                       ? ""
                          : field->kind == WEFT_KIND_ENUM                                    ? "an "
                          : field->kind == WEFT_KIND_STRUCT || field->kind >= WEFT_KIND_LIST ? "a "
                                                                                             : "";
    weft_print(&text, "%s%s", article, kinds[field->kind]);
    if (field->kind == WEFT_KIND_STRING)
        weft_print(&text, "(%lu)", (unsigned long)field->size);
    for (const size_t *length = field->shape; length && *length; length++)
        weft_print(&text, "[%lu]", (unsigned long)*length);
    return phrase;
}

/* True the first time. Each of a million values may have the same fault. */
static bool is_news(WeftLoad *load, const WeftSavedField *node)
{
    bool known = node->refused;
    load->nodes[node - load->nodes].refused = !load->quiet;
    return !known;
}

static bool report_field(WeftLoad *load, const WeftSavedField *node, const char *fault)
{
    bool nested = node->owner != load->item;
    return weft_load_refuse(load, WEFT_ERROR_SCHEMA, "%s.%s%s%s%s %s", node->owner, node->name,
                            nested ? " (in " : "", nested ? load->item : "", nested ? ")" : "", fault);
}

bool weft_load_type_mismatch(WeftLoad *load, const WeftSavedField *node, const WeftField *field,
                             const char *detail)
{
    if (!is_news(load, node))
        return true;
    size_t shape[WEFT_MAX_DIMENSIONS + 1] = {0};
    for (uint32_t i = 0; i < node->rank; i++)
        shape[i] = node->shape[i];
    Phrase before =
        type_of(&(WeftField){.kind = node->kind, .size = node->size, .shape = node->rank ? shape : NULL});
    Phrase after = type_of(field);
    char fault[384];
    weft_print(&(WeftText){fault, sizeof fault, 0},
               "is %s in the save and %s in the schema%s; list it under `retired` to drop that data",
               before.text, after.text, detail);
    return report_field(load, node, fault);
}

bool weft_load_name_mismatch(WeftLoad *load, const WeftSavedField *node, const WeftSavedField *value)
{
    return !is_news(load, value) ||
           weft_load_refuse(load, WEFT_ERROR_SCHEMA,
                            "the save holds %s.%s, and the schema has no such value; give its successor "
                            "`renamed_from`, or list it under `retired`%s",
                            node->type_name, value->name,
                            node->kind == WEFT_KIND_ENUM ? " with the value that it becomes" : "");
}

bool weft_load_number_mismatch(WeftLoad *load, const WeftSavedField *node, uint64_t bits)
{
    if (!is_news(load, node))
        return true;
    uint64_t value = 0;
    weft_native_put((unsigned char *)&value, bits, node->width);
    Phrase type = type_of(&(WeftField){.kind = node->field->kind});
    char fault[128];
    WeftText text = {fault, sizeof fault, 0};
    weft_print(&text, "is ");
    weft_print_element(&text, NULL, &(WeftField){.kind = node->kind, .size = node->width}, &value);
    weft_print(&text, " in the save, which does not fit %s", type.text);
    return report_field(load, node, fault);
}

bool weft_load_text_mismatch(WeftLoad *load, const WeftSavedField *node, uint32_t length)
{
    if (!is_news(load, node))
        return true;
    char fault[192];
    weft_print(
        &(WeftText){fault, sizeof fault, 0},
        "is %lu bytes long in the save, and string(%lu) holds %lu; list it under `retired` to cut it short",
        (unsigned long)length, (unsigned long)node->field->size, (unsigned long)node->field->size - 1);
    return report_field(load, node, fault);
}

enum { MAX_DEPTH = 64, MAX_WIDTH = 1 << 30 };

/* By WeftKind. That of a string, a list or a key is its length's. */
static const uint8_t widths[] = {1, 1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 8, 4, 4, 0, 0, 8, 4, 1};

bool weft_load_append_node(WeftLoad *load)
{
    if (!weft_load_grow(load, &load->nodes, load->node_count + 1, sizeof *load->nodes))
        return false;
    WeftSavedField *node = &load->nodes[load->node_count++];
    *node = (WeftSavedField){.count = 1, .length = 1};
    return weft_load_name(load, &node->name);
}

/* Appends the enum's name, and then its values. */
static bool read_index_names(WeftLoad *load, WeftSavedField *node, uint32_t dimension)
{
    node->shape[dimension] &= ~WEFT_NAMED_LENGTH;
    node->first_index[dimension] = (uint32_t)load->array_index_count + 1;
    for (uint32_t i = 0, count = 0; i <= count; i++) {
        if (!weft_load_grow(load, &load->array_indexes, load->array_index_count + 1,
                            sizeof *load->array_indexes) ||
            !weft_load_name(load, &load->array_indexes[load->array_index_count++].name) ||
            (!i && !weft_load_u32(load, &count, 4)))
            return false;
        if (count != node->shape[dimension])
            return weft_load_damaged(load, "an array and its enum differ in length");
    }
    return true;
}

static bool read_shape(WeftLoad *load, WeftSavedField *node)
{
    if (!weft_load_u32(load, &node->rank, 1))
        return false;
    if (node->rank > WEFT_MAX_DIMENSIONS)
        return weft_load_damaged(load, "an array has too many dimensions");
    for (uint32_t i = 0; i < node->rank; i++) {
        if (!weft_load_u32(load, &node->shape[i], 4) ||
            (node->shape[i] & WEFT_NAMED_LENGTH && !read_index_names(load, node, i)))
            return false;
        if (!node->shape[i] || node->shape[i] > MAX_WIDTH / node->count)
            return weft_load_damaged(load, "an array is empty or too long");
        node->count *= node->shape[i];
    }
    return true;
}

static bool read_members(WeftLoad *load, size_t index, int depth);

/* Nodes go by index here, as appending one may move them all. */
static bool read_description(WeftLoad *load, size_t index, int depth)
{
    WeftSavedField *node = &load->nodes[index];
    uint32_t kind;
    if (!read_shape(load, node) || !weft_load_u32(load, &kind, 1))
        return false;
    if (kind >= sizeof widths || kind == WEFT_KIND_OPAQUE)
        return weft_load_damaged(load, "a field is of an unknown kind");
    node->kind = (WeftKind)kind;
    node->width = widths[kind];
    node->varies = kind == WEFT_KIND_STRING || kind == WEFT_KIND_LIST || kind == WEFT_KIND_REFERENCE;
    if (kind == WEFT_KIND_REFERENCE)
        return weft_load_name(load, &node->type_name);
    if (kind == WEFT_KIND_STRING)
        return weft_load_u32(load, &node->size, 4);
    if (kind < WEFT_KIND_ENUM)
        return true;
    if (!weft_load_name(load, &node->type_name) || !read_members(load, index, depth + 1))
        return false;
    node = &load->nodes[index];
    /* So every element takes a byte at least, and the file's length bounds the work. */
    if (node->length == 1)
        return weft_load_damaged(load, "a type is empty");
    if (kind == WEFT_KIND_FLAGS && node->length > 1 + 64)
        return weft_load_damaged(load, "there are too many flags");
    if (kind == WEFT_KIND_LIST && (depth > 1 || node->rank || node[1].length != node->length - 1))
        return weft_load_damaged(load, "a list is malformed");
    return true;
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
        if (load->nodes[index].kind == WEFT_KIND_ENUM || load->nodes[index].kind == WEFT_KIND_FLAGS)
            continue;
        if (!read_description(load, member, depth))
            return false;
        WeftSavedField *node = &load->nodes[index];
        uint64_t width = node->width + (uint64_t)load->nodes[member].width * load->nodes[member].count;
        if (width > MAX_WIDTH)
            return weft_load_damaged(load, "a type is too large");
        node->width = node->kind == WEFT_KIND_LIST ? node->width : (uint32_t)width;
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
    load->array_index_count = 0;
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
    bool by_key = field->kind == WEFT_KIND_REFERENCE
                      ? node->kind == WEFT_KIND_STRING || node->kind == WEFT_KIND_ENUM
                      : node->kind == WEFT_KIND_REFERENCE && field->kind == WEFT_KIND_STRING;
    return (numbers || by_key || node->kind == field->kind) && (rank == node->rank || !rank || !node->rank);
}

static WeftDeclared enumerator_at(const void *list, size_t index)
{
    const WeftEnumerator *value = (const WeftEnumerator *)list + index;
    return (WeftDeclared){value->name, value->former};
}

static WeftDeclared field_at(const void *list, size_t index)
{
    const WeftField *field = (const WeftField *)list + index;
    return (WeftDeclared){field->name, field->former};
}

static void bind_enum(WeftLoad *load, WeftSavedField *node, const WeftType *type)
{
    WeftNames names = {type->enumerators, type->enumerator_count, enumerator_at};
    for (WeftSavedField *value = node + 1; value < node + node->length; value++) {
        value->number = weft_load_find_member(load, names, node->type_name, value->name);
        const char *successor = weft_load_successor(load, node->type_name, value->name);
        value->retired = successor && !*successor;
        if (value->number == WEFT_NO_MATCH && successor && *successor)
            value->number = weft_load_find_member(load, names, node->type_name, successor);
    }
}

/* Where an enum sizes a dimension both in the save and in the schema, the elements follow its names. */
static bool bind_dimension(WeftLoad *load, WeftSavedField *node, uint32_t dimension)
{
    const WeftField *field = node->field;
    const WeftType *type = field->indexed_by ? field->indexed_by[dimension] : NULL;
    if (!type || !node->first_index[dimension])
        return true;
    WeftSavedIndex *indexes = load->array_indexes + node->first_index[dimension];
    WeftNames names = {type->enumerators, type->enumerator_count, enumerator_at};
    for (uint32_t i = 0, end = 0; i < node->shape[dimension]; i++) {
        indexes[i].now = weft_load_find_member(load, names, indexes[-1].name, indexes[i].name);
        indexes[i].retired = weft_load_retired(load, indexes[-1].name, indexes[i].name);
        node->reshaped |= indexes[i].now != i;
        for (uint32_t other = 0; indexes[i].now < end && other < i; other++) {
            if (indexes[other].now == indexes[i].now &&
                !weft_load_refuse(
                    load, WEFT_ERROR_SCHEMA,
                    "the save's %s has elements for both %s and %s, which have one place in the schema",
                    node->name, indexes[other].name, indexes[i].name))
                return false;
        }
        end = indexes[i].now != WEFT_NO_MATCH && indexes[i].now >= end ? indexes[i].now + 1 : end;
    }
    node->indexes[dimension] = indexes;
    return true;
}

/* Leaves the member with no match if its data may be dropped. */
static bool match_field(WeftLoad *load, WeftSavedField *owner, WeftSavedField *member, const WeftType *type)
{
    WeftNames names = {type ? type->fields : NULL, type ? type->field_count : 0, field_at};
    uint32_t found = weft_load_find_member(load, names, owner->type_name, member->name);
    const WeftField *field = type && found != WEFT_NO_MATCH ? &type->fields[found] : NULL;
    if (field && !weft_field_is_saved(field))
        return true;
    if (!field)
        return weft_load_may_drop(load, owner->type_name, member->name);
    member->owner = owner->type_name;
    member->retired = weft_load_retired(load, owner->type_name, member->name);
    if (load->check_match && !load->check_match(load, member, field))
        return member->retired;
    if (!suits(member, field)) {
        member->reshaped = false;
        return member->retired || weft_load_type_mismatch(load, member, field, "");
    }
    /* The owner's `number` is one past the last of its fields that is matched, so a later one is free. */
    for (const WeftSavedField *other = owner + 1; found < owner->number && other < member;
         other += other->length) {
        if (other->field == field)
            return weft_load_refuse(load, WEFT_ERROR_SCHEMA,
                                    "the save's %s holds both %s and %s, which have one place in the schema",
                                    owner->type_name, other->name, member->name);
    }
    owner->number = found < owner->number ? owner->number : found + 1;
    member->field = field;
    for (uint32_t dimension = 0; dimension < member->rank && field->shape; dimension++) {
        if (!bind_dimension(load, member, dimension))
            return false;
    }
    if (member->reshaped && type->defaults) {
        const unsigned char *first = (const unsigned char *)type->defaults + field->offset;
        member->filler = memcmp(first, first + field->size, (field->count - 1) * field->size) ? NULL : first;
    }
    return true;
}

static bool bind(WeftLoad *load, WeftSavedField *node)
{
    const WeftField *field = node->field;
    if (node->kind == WEFT_KIND_ENUM || node->kind == WEFT_KIND_FLAGS)
        bind_enum(load, node, field->type);
    if (node->kind != WEFT_KIND_STRUCT && node->kind != WEFT_KIND_LIST) {
        node->same_bytes =
            weft_little_endian() && weft_kind_is_plain(node->kind) && node->kind == field->kind;
        return true;
    }
    /* All of one struct first, as its members' own would replace the index of its names. */
    for (WeftSavedField *member = node + 1; member < node + node->length; member += member->length) {
        if (!member->elsewhere && !match_field(load, node, member, field->type))
            return false;
    }
    size_t offset = 0;
    node->same_bytes = node->kind == WEFT_KIND_STRUCT && node->width == field->size;
    for (WeftSavedField *member = node + 1; member < node + node->length; member += member->length) {
        if (member->field && !bind(load, member))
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
