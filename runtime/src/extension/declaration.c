/* Checking a declaration's desc, and turning it into the tables that the generator would have printed. */
#include "base/mix.h"
#include "base/text.h"
#include "extension/extension.h"
#include "value/fields.h"
#include "value/kind.h"
#include "value/list.h"
#include "value/parse.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <weft/internal/modules/lists.h>

enum { MOST_FLAGS = 64, MOST_ITEMS = 1 << 24 };

#define LEAST_STEP 1e-9
#define MOST_STEP 1e9

/* Each function that takes one returns false or NULL when it is full, or has a fault. */
typedef struct Builder {
    unsigned char *bytes;
    size_t used;
    size_t room;
    WeftDeclaredIn origin;
    uint64_t digest;
    bool has_references;
    const char *field; /* for a message */
    WeftStatus status;
    char fault[640];
} Builder;

WEFT_PRINTF(3, 4) static bool reject(Builder *builder, WeftStatus status, const char *format, ...)
{
    size_t at = 0;
    if (builder->field)
        at = (size_t)snprintf(builder->fault, sizeof builder->fault, "in the field %.255s, ", builder->field);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(builder->fault + at, sizeof builder->fault - at, format, arguments);
    va_end(arguments);
    builder->status = status;
    return false;
}

static bool require(Builder *builder, bool condition, const char *rule)
{
    return condition || reject(builder, WEFT_ERROR_MISUSE, "%s", rule);
}

static bool within(Builder *builder, uint64_t count, size_t limit, const char *unit)
{
    return count <= limit ||
           reject(builder, WEFT_ERROR_CAPACITY, "there are more than %lu %s", (unsigned long)limit, unit);
}

/* A carried reference is kept as its key, which takes more room. */
static bool value_fits(Builder *builder, uint64_t size)
{
    size_t growth = builder->origin == WEFT_ORIGIN_SAVE ? (WEFT_LONGEST_KEY + 1) / sizeof(WeftRowId) : 1;
    return within(builder, size, WEFT_EXTENSION_MAX_VALUE_BYTES * growth, "bytes in a value");
}

static size_t aligned(size_t size, size_t align)
{
    return (size + align - 1) / align * align;
}

static void *carve(Builder *builder, size_t size)
{
    size = aligned(size, 8);
    if (size > builder->room - builder->used)
        return NULL;
    builder->used += size;
    return memset(builder->bytes + builder->used - size, 0, size);
}

static void digest_number(Builder *builder, uint64_t number)
{
    builder->digest = weft_mix(builder->digest + 1) ^ number;
}

static void digest_text(Builder *builder, const char *text)
{
    do
        digest_number(builder, (unsigned char)*text);
    while (*text++);
}

static bool keep_text(Builder *builder, const char **kept, const char *text)
{
    char *copy = carve(builder, strlen(text) + 1);
    return copy && (*kept = memcpy(copy, text, strlen(text) + 1)) != NULL;
}

static bool keep_name(Builder *builder, const char **kept, const char *name)
{
    if (!require(builder, name && *name, "a name is missing") ||
        !within(builder, strlen(name), WEFT_LONGEST_NAME, "bytes in a name"))
        return false;
    if (name[weft_name_length(name)])
        return reject(builder, WEFT_ERROR_MISUSE,
                      "\"%s\" is no name: use ASCII letters, digits and underscores", name);
    return keep_text(builder, kept, name);
}

/* Former names are left out of the digest, as they change nothing of a world. */
static bool keep_names(Builder *builder, const char **kept, const char *const **kept_former, const char *name,
                       const char *const *former)
{
    size_t count = 0;
    while (former && count <= WEFT_EXTENSION_MAX_RENAMES && former[count])
        count++;
    if (!keep_name(builder, kept, name) ||
        !within(builder, count, WEFT_EXTENSION_MAX_RENAMES, "names in `renamed_from`"))
        return false;
    digest_text(builder, name);
    const char **names = count ? carve(builder, (count + 1) * sizeof *names) : NULL;
    *kept_former = names;
    for (size_t i = 0; i < count; i++) {
        if (!names || !keep_name(builder, &names[i], former[i]))
            return false;
    }
    return true;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Its fields or values, with their former names. They are sorted in room that is then given back. */
static bool members_differ(Builder *builder, const WeftType *type)
{
    const char **names = carve(builder, 0);
    size_t count = 0;
    for (size_t i = 0; i < type->field_count + type->enumerator_count; i++) {
        const char *const *former = type->fields ? type->fields[i].former : type->enumerators[i].former;
        for (const char *name = type->fields ? type->fields[i].name : type->enumerators[i].name; name;
             name = former ? *former++ : NULL) {
            if ((count + 1) * sizeof *names > builder->room - builder->used)
                return false;
            names[count++] = name;
        }
    }
    qsort((void *)names, count, sizeof *names, by_text);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(names[i - 1], names[i]) == 0)
            return reject(builder, WEFT_ERROR_MISUSE, "the name %s is given twice", names[i]);
    }
    return true;
}

/* Within a struct, which on some platforms is less than on its own. */
static size_t number_align(size_t size)
{
    struct Wide {
        char first;
        uint64_t number;
    };
    return size < 8 ? size : offsetof(struct Wide, number);
}

static WeftType *new_type(Builder *builder, const char *name, WeftKind kind, size_t size)
{
    WeftType *type = carve(builder, kind == WEFT_KIND_LIST ? sizeof(WeftListInfo) : sizeof *type);
    if (!type || !keep_name(builder, &type->name, name))
        return NULL;
    digest_text(builder, name);
    type->kind = kind;
    type->size = size;
    type->align = size ? number_align(size) : 1;
    return type;
}

static const WeftType *build_enum(Builder *builder, const WeftEnumDesc *desc, WeftKind kind)
{
    bool is_flags = kind == WEFT_KIND_FLAGS;
    if (!require(builder, desc && desc->values && desc->value_count, "an enum or flags need `values`") ||
        !within(builder, desc->value_count, is_flags ? MOST_FLAGS : WEFT_EXTENSION_MAX_VALUES, "values"))
        return NULL;
    WeftType *type = new_type(builder, desc->name ? desc->name : builder->field, kind, is_flags ? 8 : 4);
    WeftEnumerator *values = type ? carve(builder, desc->value_count * sizeof *values) : NULL;
    for (size_t i = 0; i < desc->value_count; i++) {
        if (!values || !keep_names(builder, &values[i].name, &values[i].former, desc->values[i].name,
                                   desc->values[i].renamed_from))
            return NULL;
        values[i].value = (int64_t)i;
    }
    type->enumerators = values;
    type->enumerator_count = desc->value_count;
    digest_number(builder, desc->value_count);
    return members_differ(builder, type) ? type : NULL;
}

static bool build_shape(Builder *builder, WeftField *field, const WeftFieldDesc *desc)
{
    size_t *shape = NULL;
    const WeftType **keys = NULL;
    field->count = 1;
    for (size_t i = 0; i < WEFT_MOST_DIMENSIONS; i++) {
        const WeftEnumDesc *key = desc->indexed_by[i];
        if (!key && !desc->shape[i])
            continue;
        if (!require(builder, !i || (shape && shape[i - 1]), "`shape` has a dimension of 0") ||
            !require(builder, !key || !desc->shape[i] || desc->shape[i] == key->value_count,
                     "`shape` and `indexed_by` disagree") ||
            (!shape && (shape = carve(builder, (WEFT_MOST_DIMENSIONS + 1) * sizeof *shape)) == NULL) ||
            (key && !keys &&
             (keys = carve(builder, WEFT_MOST_DIMENSIONS * sizeof(const WeftType *))) == NULL) ||
            (key && (keys[i] = build_enum(builder, key, WEFT_KIND_ENUM)) == NULL))
            return false;
        shape[i] = key ? key->value_count : desc->shape[i];
        if (!value_fits(builder, shape[i]) || !value_fits(builder, (uint64_t)field->count * shape[i]))
            return false;
        field->count *= shape[i];
        digest_number(builder, shape[i]);
    }
    field->shape = shape;
    field->indexed_by = keys;
    return true;
}

static bool build_members(Builder *builder, WeftType *type, const WeftFieldDesc *descs, size_t count,
                          unsigned depth);

static const WeftType *build_struct(Builder *builder, const char *name, const WeftFieldDesc *descs,
                                    size_t count, unsigned depth)
{
    WeftType *type = new_type(builder, name, WEFT_KIND_STRUCT, 0);
    return type && build_members(builder, type, descs, count, depth) ? type : NULL;
}

static bool holds_floats(const WeftField *field)
{
    bool found = weft_kind_is_float(field->kind);
    for (size_t i = 0; !found && field->type && i < field->type->field_count; i++)
        found = holds_floats(&field->type->fields[i]);
    return found;
}

static bool build_precision(Builder *builder, WeftField *field, const WeftFieldDesc *desc)
{
    uint64_t step = (WeftBits){.f64 = desc->step}.u64;
    field->step = desc->step;
    field->smooth = desc->smooth;
    return require(builder,
                   !step || (!weft_is_nan(step, 8) && desc->step >= LEAST_STEP && desc->step <= MOST_STEP),
                   "`step` is from 1e-9 to 1e9") &&
           require(builder, !(step || desc->smooth) || (holds_floats(field) && !desc->transient),
                   "`step` and `smooth` are for floats that are not transient");
}

/* Gives the field its kind, its type and the size of an element. */
static bool build_element(Builder *builder, WeftField *field, const WeftFieldDesc *desc, unsigned depth)
{
    static const unsigned char sizes[] = {sizeof(bool), 1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 8};
    WeftKind kind = field->kind = desc->kind;
    bool has_values = kind == WEFT_KIND_ENUM || kind == WEFT_KIND_FLAGS;
    if (!require(builder, !desc->size == (kind != WEFT_KIND_STRING),
                 "a string, and no other, has a `size`") ||
        !require(builder, has_values || !desc->values, "only an enum or flags have `values`") ||
        !require(builder, !desc->table == (kind != WEFT_KIND_REFERENCE),
                 "a reference, and no other, has a `table`") ||
        !require(builder, !desc->field_count == (kind != WEFT_KIND_STRUCT),
                 "a struct, and no other, has `fields`"))
        return false;
    if ((size_t)kind < sizeof sizes) {
        field->size = sizes[kind];
        return true;
    }
    if (kind == WEFT_KIND_STRING) {
        field->size = desc->size;
        return value_fits(builder, field->size);
    }
    builder->has_references |= kind == WEFT_KIND_REFERENCE;
    if (has_values)
        field->type = build_enum(builder, desc->values, kind);
    else if (kind == WEFT_KIND_REFERENCE)
        field->type = new_type(builder, desc->table, kind, sizeof(WeftRowId));
    else if (require(builder, kind == WEFT_KIND_STRUCT, "the kind is not one that a mod's field can have"))
        field->type = build_struct(builder, desc->struct_name ? desc->struct_name : field->name, desc->fields,
                                   desc->field_count, depth + 1);
    field->size = field->type ? field->type->size : 0;
    return field->type != NULL;
}

static WeftEntity no_entity(const WeftParser *parser, uint64_t creation)
{
    (void)parser;
    (void)creation;
    return WEFT_NO_ENTITY;
}

static bool parse_initial(Builder *builder, const WeftField *field, const char *text, unsigned char *value)
{
    WeftParser parser = {.next = text, .find_entity = no_entity};
    if (!require(builder,
                 !field->type ||
                     !(field->type->kind == WEFT_KIND_REFERENCE || weft_type_has_references(field->type)),
                 "a reference has no initial value, as a new world has no rows"))
        return false;
    if (!weft_parse_field(&parser, field, value))
        return reject(builder, WEFT_ERROR_MISUSE, "the initial value is wrong: %s", parser.fault);
    return require(builder, !parser.next[strspn(parser.next, " \t\r\n")],
                   "the initial value has more text after it");
}

static bool build_defaults(Builder *builder, WeftType *type, const WeftFieldDesc *descs)
{
    unsigned char *value = NULL;
    for (size_t i = 0; i < type->field_count; i++) {
        const WeftField *field = &type->fields[i];
        const void *inner = field->type ? field->type->defaults : NULL;
        if (!inner && !descs[i].initial)
            continue;
        builder->field = field->name;
        if (!value && (value = carve(builder, type->size)) == NULL)
            return false;
        weft_fill_defaults(value + field->offset, field->count, inner, field->size);
        if (descs[i].initial && !parse_initial(builder, field, descs[i].initial, value + field->offset))
            return false;
    }
    type->defaults = value;
    return true;
}

static bool build_members(Builder *builder, WeftType *type, const WeftFieldDesc *descs, size_t count,
                          unsigned depth)
{
    const char *outer = builder->field;
    if (!require(builder, descs || !count, "`fields` is NULL") ||
        !within(builder, count, WEFT_EXTENSION_MAX_FIELDS, "fields") ||
        !within(builder, depth, WEFT_EXTENSION_MAX_DEPTH, "structs within each other"))
        return false;
    WeftField *fields = carve(builder, count * sizeof *fields);
    if (!fields)
        return false;
    for (size_t i = 0; i < count; i++) {
        WeftField *field = &fields[i];
        builder->field = outer;
        if (!keep_names(builder, &field->name, &field->former,
                        type->kind == WEFT_KIND_LIST ? "item" : descs[i].name, descs[i].renamed_from))
            return false;
        builder->field = field->name;
        if (!build_element(builder, field, &descs[i], depth) || !build_shape(builder, field, &descs[i]) ||
            !build_precision(builder, field, &descs[i]) ||
            !require(builder, !descs[i].timer || field->kind == WEFT_KIND_U64, "`timer` is for a u64"))
            return false;
        size_t align = field->type ? field->type->align
                                   : number_align(field->kind == WEFT_KIND_STRING ? 1 : field->size);
        field->transient = descs[i].transient;
        field->timer = descs[i].timer;
        field->offset = aligned(type->size, align);
        if (!value_fits(builder, field->offset + (uint64_t)field->count * field->size))
            return false;
        type->size = field->offset + field->count * field->size;
        type->align = align > type->align ? align : type->align;
        digest_number(builder, (uint64_t)field->timer << 8 | (uint64_t)field->kind << 1 | field->transient);
        digest_number(builder, field->type ? 0 : field->size);
    }
    digest_number(builder, count);
    type->size = count ? aligned(type->size, type->align) : 1;
    type->fields = count ? fields : NULL;
    type->field_count = count;
    builder->field = outer;
    bool ok = members_differ(builder, type) && build_defaults(builder, type, descs);
    builder->field = outer;
    return ok;
}

static const WeftType *build_list(Builder *builder, const WeftDeclarationDesc *desc)
{
    WeftType *item = new_type(builder, desc->name, WEFT_KIND_LIST, 0);
    WeftType *type = item ? new_type(builder, desc->name, WEFT_KIND_STRUCT, sizeof(WeftList)) : NULL;
    WeftField *field = carve(builder, sizeof *field);
    WeftList *empty = carve(builder, sizeof *empty + 1);
    if (!type || !field || !empty || !build_members(builder, item, desc->fields, 1, 0) ||
        !require(builder, desc->local || weft_field_is_saved(item->fields),
                 "its items have nothing that can be saved, so it must be local"))
        return NULL;
    item->max_count = desc->max;
    *field = (WeftField){.kind = WEFT_KIND_LIST, .type = item, .size = sizeof(WeftList), .count = 1};
    empty->items = weft_items_are_text(item) ? empty + 1 : NULL;
    type->align = _Alignof(WeftList);
    type->fields = field;
    type->field_count = 1;
    type->defaults = empty;
    return keep_text(builder, &field->name, "items") ? type : NULL;
}

/* Whether it has a single, saved field of that kind; and of that name, unless that is NULL. */
static bool has_field(const WeftType *type, WeftKind kind, const char *name)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const WeftField *field = &type->fields[i];
        if (field->kind == kind && !field->shape && !field->transient &&
            (!name || strcmp(field->name, name) == 0))
            return true;
    }
    return false;
}

static bool check_audience(Builder *builder, const WeftDeclarationDesc *desc, const WeftType *type)
{
    bool is_event = desc->kind == WEFT_DECLARE_EVENT;
    bool to_owner = desc->replicate == WEFT_REPLICATE_OWNER;
    return require(builder, (unsigned)desc->replicate <= WEFT_REPLICATE_SERVER, "`replicate` is unknown") &&
           require(builder, !desc->replicate || !desc->local, "what is local cannot be replicated") &&
           require(builder, !to_owner || !(desc->kind == WEFT_DECLARE_SINGLETON || desc->symmetric),
                   "a singleton or a symmetric link has no one owner") &&
           require(builder, !to_owner || !is_event || has_field(type, WEFT_KIND_ENTITY, NULL),
                   "an event for the owner needs an entity field") &&
           require(builder,
                   desc->replicate != WEFT_REPLICATE_SERVER ||
                       (is_event && has_field(type, WEFT_KIND_U8, "player")),
                   "only an event with a u8 field `player` goes to the server");
}

static bool check_options(Builder *builder, const WeftDeclarationDesc *desc)
{
    bool is_relation = desc->kind == WEFT_DECLARE_RELATION;
    bool has_one_target = is_relation && !desc->many;
    return require(builder, (unsigned)desc->kind <= WEFT_DECLARE_RELATION, "its kind is unknown") &&
           require(builder, !desc->list || desc->kind <= WEFT_DECLARE_SINGLETON,
                   "only a component or a singleton can be a list") &&
           require(builder,
                   !desc->list || (desc->field_count == 1 && desc->fields && !desc->fields->transient),
                   "a list has one field, which is not transient") &&
           require(builder, is_relation || !(desc->many || desc->max_sources),
                   "only a relation has `many` or `max_sources`") &&
           require(builder, !is_relation || !desc->local, "a relation cannot be local") &&
           require(builder, !has_one_target || !desc->field_count, "a relation with fields needs `many`") &&
           require(builder, !desc->max || desc->list || desc->many, "`max` needs `list` or `many`") &&
           require(builder, !desc->symmetric || desc->many, "`symmetric` needs `many`") &&
           require(builder, !desc->symmetric || !desc->max_sources,
                   "in a symmetric relation `max` limits both ends, so it has no `max_sources`") &&
           require(builder, has_one_target || !(desc->destroys || desc->acyclic),
                   "only a relation with one target has `destroys` or `acyclic`") &&
           within(builder, desc->max, MOST_ITEMS, "in `max`") &&
           within(builder, desc->max_sources, MOST_ITEMS, "in `max_sources`");
}

static bool build(Builder *builder, const WeftDeclarationDesc *desc, const char *mod)
{
    WeftDeclaration *made = carve(builder, sizeof *made);
    made->desc = *desc;
    made->desc.fields = NULL;
    made->desc.renamed_from = NULL;
    made->origin = builder->origin;
    if (!keep_names(builder, &made->desc.name, &made->desc.renamed_from, desc->name, desc->renamed_from) ||
        !require(builder, weft_is_lower((char)weft_lower(*desc->name)),
                 "its name must start with a letter") ||
        (mod && !keep_text(builder, &made->mod, mod)) || !check_options(builder, desc))
        return false;
    if (desc->field_count || desc->kind == WEFT_DECLARE_SINGLETON || desc->kind == WEFT_DECLARE_EVENT) {
        made->type = desc->list ? build_list(builder, desc)
                                : build_struct(builder, desc->name, desc->fields, desc->field_count, 0);
        if (!made->type)
            return false;
    }
    const uint32_t options[] = {desc->kind,        desc->local,     desc->list,     desc->max,
                                desc->many,        desc->symmetric, desc->destroys, desc->acyclic,
                                desc->max_sources, desc->replicate};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        digest_number(builder, options[i]);
    made->digest = builder->digest;
    made->has_references = builder->has_references;
    made->size = builder->used;
    return check_audience(builder, desc, made->type);
}

/* Tries in ever more room. `builder->bytes` is the caller's to release. */
static void build_in_enough_room(Builder *builder, const WeftExtension *extension,
                                 const WeftDeclarationDesc *desc)
{
    for (size_t room = 2048; within(builder, room, WEFT_EXTENSION_MAX_BYTES, "bytes in its description");
         room *= 2) {
        weft_release(extension->memory, builder->bytes);
        *builder =
            (Builder){weft_allocate(extension->memory, room, 0), .room = room, .origin = builder->origin};
        if (!builder->bytes)
            reject(builder, WEFT_ERROR_MEMORY, "out of memory");
        if (!builder->bytes || build(builder, desc, extension->mod) || builder->status != WEFT_OK)
            return;
        builder->field = NULL;
    }
}

WeftStatus weft_declaration_make(const WeftExtension *extension, const WeftDeclarationDesc *desc,
                                 WeftDeclaredIn origin, WeftDeclaration **made)
{
    Builder builder = {.origin = origin};
    build_in_enough_room(&builder, extension, desc);
    *made = NULL;
    if (origin == WEFT_ORIGIN_SAVE && builder.status != WEFT_OK && builder.status != WEFT_ERROR_MEMORY) {
        weft_release(extension->memory, builder.bytes);
        return WEFT_OK;
    }
    void *room = builder.status == WEFT_OK ? weft_allocate(extension->memory, builder.used, 0) : NULL;
    if (room)
        *made = weft_declaration_copy(room, (const WeftDeclaration *)(const void *)builder.bytes);
    else if (builder.status == WEFT_OK)
        reject(&builder, WEFT_ERROR_MEMORY, "out of memory");
    weft_release(extension->memory, builder.bytes);
    return room ? WEFT_OK
                : weft_extension_fail(extension, builder.status, "%s cannot declare %.255s: %s",
                                      weft_mod_text(extension->mod).text,
                                      desc->name && *desc->name ? desc->name : "something", builder.fault);
}
