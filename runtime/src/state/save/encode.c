/* Encoding values and their types, and then a whole world. */
#include "state/save/encode.h"

#include "schedule/system.h"

static size_t width_of(const WeftField *field, bool *has_enum)
{
    if (field->kind == WEFT_KIND_ENUM || field->kind == WEFT_KIND_FLAGS) {
        *has_enum = true;
        return field->kind == WEFT_KIND_ENUM ? 4 : 8;
    }
    if (field->kind != WEFT_KIND_STRUCT)
        return field->kind == WEFT_KIND_STRING || field->kind == WEFT_KIND_LIST ||
                       field->kind == WEFT_KIND_REFERENCE
                   ? SIZE_MAX
                   : field->size;
    size_t total = 0;
    for (size_t i = 0; i < field->type->field_count; i++) {
        const WeftField *member = &field->type->fields[i];
        size_t width = weft_field_is_saved(member) ? width_of(member, has_enum) : 0;
        if (width == SIZE_MAX)
            return SIZE_MAX;
        total += width * member->count;
    }
    return total;
}

/* Turns a struct of like numbers with no gaps into an array of them. */
static WeftField flatten(WeftField field)
{
    if (field.kind != WEFT_KIND_STRUCT || !field.type->field_count)
        return field;
    WeftField flat = flatten(field.type->fields[0]);
    size_t end = 0;
    for (size_t i = 0; i < field.type->field_count; i++) {
        const WeftField *member = &field.type->fields[i];
        if (member->transient || member->offset != end || (i && flatten(*member).kind != flat.kind))
            return field;
        end += member->size * member->count;
    }
    if (end != field.size || !weft_kind_is_plain(flat.kind))
        return field;
    flat.count = field.count * (field.size / flat.size);
    return flat;
}

static WeftPlan plan_for(WeftField value)
{
    WeftPlan plan = {flatten(value), 0, false};
    plan.width = width_of(&plan.element, &plan.has_enum);
    return plan;
}

/* Whether such elements are their own encoding, NaNs aside. */
WEFT_INLINE bool is_own_encoding(const WeftField *field)
{
    return weft_little_endian() && weft_kind_is_plain(field->kind);
}

WEFT_INLINE void pack_numbers(unsigned char *to, const unsigned char *from, WeftRows rows, WeftKind kind,
                              size_t size)
{
    for (size_t i = 0; i < rows.count; i++)
        weft_little_put(to + i * rows.to_step,
                        weft_canonical(kind, weft_native_get(from + i * rows.from_step, size)), size);
}

static void pack_enums(WeftWriter *writer, unsigned char *to, const WeftField *field,
                       const unsigned char *from, WeftRows rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        const unsigned char *at = from + i * rows.from_step;
        uint64_t value = field->size == 4 ? weft_native_get(at, 4) : weft_native_get(at, field->size);
        size_t count = field->type->enumerator_count;
        size_t index = field->kind == WEFT_KIND_ENUM ? weft_enumerator_of(field->type, value) : 0;
        if (field->kind == WEFT_KIND_ENUM)
            weft_little_put(to + i * rows.to_step, index < count ? index : value, 4);
        else
            weft_little_put(to + i * rows.to_step, value, 8);
        if ((field->kind == WEFT_KIND_ENUM ? index == count : weft_unnamed_flags(value, count) != 0) &&
            !writer->fault.item)
            writer->fault = (WeftFault){.item = writer->item, .field = *field, .bits = value};
    }
}

/* Encodes one element, of a fixed width, in each row. Returns where the first row goes on. */
static unsigned char *pack(WeftWriter *writer, unsigned char *to, const WeftField *field,
                           const unsigned char *from, WeftRows rows)
{
    if (field->kind == WEFT_KIND_STRUCT) {
        for (size_t i = 0; i < field->type->field_count; i++) {
            const WeftField *member = &field->type->fields[i];
            for (size_t n = 0, count = weft_field_is_saved(member) ? member->count : 0; n < count; n++)
                to = pack(writer, to, member, from + member->offset + n * member->size, rows);
        }
        return to;
    }
    if (field->kind == WEFT_KIND_ENUM || field->kind == WEFT_KIND_FLAGS) {
        pack_enums(writer, to, field, from, rows);
        return to + (field->kind == WEFT_KIND_ENUM ? 4 : 8);
    }
    if (field->size == 1)
        pack_numbers(to, from, rows, field->kind, 1);
    else if (field->size == 2)
        pack_numbers(to, from, rows, field->kind, 2);
    else if (field->size == 4)
        pack_numbers(to, from, rows, field->kind, 4);
    else
        pack_numbers(to, from, rows, field->kind, 8);
    return to + field->size;
}

/* Values with references are mostly small, so their elements are listed once for many. */

typedef struct Leaf {
    const WeftField *field;
    size_t offset;
    const WeftTableKeys *keys; /* of a reference */
} Leaf;

/* No element that is listed takes more than a key, so a value fits the writer's room. */
enum { MOST_LEAVES = WEFT_MAX_ROOM / (1 + WEFT_LONGEST_KEY) - 1 };

typedef struct Leaves {
    const WeftRowKeys *keys;
    size_t count;
    Leaf all[MOST_LEAVES];
} Leaves;

static WeftVisit note_leaf(void *context, const WeftElement *element)
{
    Leaves *leaves = context;
    const WeftField *field = element->field;
    if (leaves->count == MOST_LEAVES || field->kind == WEFT_KIND_STRING || field->kind == WEFT_KIND_LIST)
        return WEFT_VISIT_STOP;
    leaves->all[leaves->count++] =
        (Leaf){field, element->offset,
               field->kind == WEFT_KIND_REFERENCE ? weft_keys_for(leaves->keys, field) : NULL};
    return WEFT_VISIT_NEXT;
}

/* It may write seven bytes too many. A save has room for those, as its checksum follows. */
WEFT_INLINE unsigned char *pack_leaf(WeftWriter *writer, unsigned char *to, Leaf leaf,
                                     const unsigned char *from)
{
    const WeftField *field = leaf.field;
    if (!leaf.keys && field->size == 4 && weft_kind_is_plain(field->kind)) {
        weft_little_put(to, weft_canonical(field->kind, weft_native_get(from, 4)), 4);
        return to + 4;
    }
    if (!leaf.keys)
        return pack(writer, to, field, from, (WeftRows){1, 0, 0});
    WeftRowId id = weft_row_id_at(from);
    if (id > leaf.keys->count && !writer->fault.item)
        writer->fault = (WeftFault){.item = writer->item, .field = *field, .bits = id};
    const char *key = weft_key_of(leaf.keys, id);
    size_t size = 1 + weft_key_length(key);
    for (size_t at = 0; at < size; at += 8)
        memcpy(to + at, key - 1 + at, 8);
    return to + size;
}

/* False, with nothing written, unless the elements are references or small structs with no text or list. */
static bool encode_by_leaf(WeftWriter *writer, const WeftField *element, const unsigned char *from,
                           size_t count)
{
    static const WeftVisitor visitor = {.kinds = WEFT_LEAF_KINDS, .saved_only = true, .enter = note_leaf};
    Leaves leaves;
    leaves.keys = writer->keys;
    leaves.count = 0;
    if (!(element->kind == WEFT_KIND_STRUCT
              ? weft_fields_walk(element->type, &visitor, &leaves)
              : note_leaf(&leaves, &(WeftElement){.field = element}) == WEFT_VISIT_NEXT))
        return false;
    for (; count; count--, from += element->size) {
        unsigned char *start = weft_room(writer, 0);
        unsigned char *to = start;
        for (const Leaf *leaf = leaves.all; leaf < leaves.all + leaves.count; leaf++)
            to = pack_leaf(writer, to, *leaf, from + leaf->offset);
        writer->used += (size_t)(to - start);
    }
    return true;
}

static void encode_by_field(WeftWriter *writer, const WeftField *field, const unsigned char *from)
{
    if (field->kind == WEFT_KIND_STRING) {
        size_t length = weft_string_length(from, field->size);
        weft_put(writer, length, 4);
        weft_put_bytes(writer, from, length);
        return;
    }
    if (field->kind == WEFT_KIND_LIST) {
        const WeftList *list = (const WeftList *)from;
        WeftPlan plan = plan_for(*field->type->fields);
        weft_put(writer, list->count, 4);
        if (list->count)
            weft_encode_values(writer, &plan, list->items, list->count);
        return;
    }
    for (size_t i = 0; i < field->type->field_count; i++) {
        const WeftField *member = &field->type->fields[i];
        if (weft_field_is_saved(member)) {
            WeftPlan plan = plan_for(*member);
            weft_encode_values(writer, &plan, from + member->offset, 1);
        }
    }
}

void weft_encode_values(WeftWriter *writer, const WeftPlan *plan, const void *values, size_t count)
{
    const WeftField *element = &plan->element;
    const unsigned char *from = values;
    if (weft_skip_values(writer, plan, count))
        return;
    count *= element->count;
    if (plan->width == SIZE_MAX && writer->keys && encode_by_leaf(writer, element, from, count))
        return;
    if (count * plan->width <= WEFT_MAX_ROOM && is_own_encoding(element) &&
        weft_put_numbers(writer, element->kind, from, count * plan->width))
        return;
    for (size_t part = 1; count && plan->width; count -= part, from += part * element->size) {
        if (plan->width > WEFT_MAX_ROOM / 8) {
            encode_by_field(writer, element, from);
            continue;
        }
        part = count * plan->width <= WEFT_MAX_ROOM ? count : WEFT_MAX_ROOM / plan->width;
        if (!is_own_encoding(element) || !weft_put_numbers(writer, element->kind, from, part * plan->width))
            pack(writer, weft_room(writer, part * plan->width), element, from,
                 (WeftRows){part, element->size, plan->width});
    }
}

/* Set in the kind of a transient field. */
enum { TRANSIENT = 0x80 };

static void encode_names(WeftWriter *writer, const WeftType *type)
{
    weft_put_name(writer, type->name);
    weft_put(writer, type->enumerator_count, 4);
    for (size_t i = 0; i < type->enumerator_count; i++)
        weft_put_name(writer, type->enumerators[i].name);
}

static void encode_field(WeftWriter *writer, const WeftField *field)
{
    size_t rank = 0;
    while (field->shape && field->shape[rank])
        rank++;
    weft_put_name(writer, field->name);
    weft_put(writer, rank, 1);
    for (size_t i = 0; i < rank; i++) {
        const WeftType *names = field->indexed_by ? field->indexed_by[i] : NULL;
        weft_put(writer, field->shape[i] | (names ? WEFT_NAMED_LENGTH : 0), 4);
        if (names)
            encode_names(writer, names);
    }
    weft_put(writer, (unsigned)field->kind | (field->transient ? TRANSIENT : 0U), 1);
    if (field->kind == WEFT_KIND_STRING)
        weft_put(writer, field->size, 4);
    else if (field->kind == WEFT_KIND_ENUM || field->kind == WEFT_KIND_FLAGS)
        encode_names(writer, field->type);
    else if (field->type)
        weft_put_name(writer, field->type->name);
    if (field->kind == WEFT_KIND_STRUCT || field->kind == WEFT_KIND_LIST)
        weft_encode_fields(writer, field->type);
}

void weft_encode_fields(WeftWriter *writer, const WeftType *type)
{
    bool all = writer->purpose == WEFT_TO_INSPECT;
    size_t count = 0;
    for (size_t i = 0; i < type->field_count; i++)
        count += all || weft_field_is_saved(&type->fields[i]);
    weft_put(writer, count, 4);
    for (size_t i = 0; i < type->field_count; i++) {
        if (all || weft_field_is_saved(&type->fields[i]))
            encode_field(writer, &type->fields[i]);
    }
}

WeftPlan weft_encode_type(WeftWriter *writer, const WeftType *type)
{
    writer->item = type->name;
    if (writer->purpose != WEFT_TO_HASH)
        weft_encode_fields(writer, type);
    return plan_for(weft_field_for(type));
}

static void encode_members(WeftWriter *writer, const WeftPlan *plan, WeftCell cell)
{
    size_t size = plan->element.size * plan->element.count;
    while (cell.mask) {
        WeftSpan span = weft_array_take(&cell.mask, size);
        weft_encode_values(writer, plan, weft_chunk_value(cell.chunk, span.first, size), span.count);
    }
}

static void encode_entities(WeftWriter *writer, const WeftManager *manager)
{
    const WeftCell *cells = weft_view(manager, WEFT_ENTITIES)->cells;
    uint32_t end = weft_extent_of(manager, WEFT_ENTITIES).end;
    WeftPlan plan = plan_for((WeftField){.kind = WEFT_KIND_ENTITY, .size = 8, .count = 1});
    weft_put(writer, manager->next_handle, 8);
    weft_put(writer, end, 4);
    for (uint32_t block = 0; block < end; block++)
        weft_put(writer, cells[block].mask, 8);
    for (uint32_t block = 0; block < end; block++)
        weft_put(writer, cells[block].mask ? manager->block_types[block] : 0, 4);
    if (weft_skip_values(writer, &plan, weft_view(manager, WEFT_ENTITIES)->count))
        return;
    for (uint32_t block = 0; block < end; block++)
        encode_members(writer, &plan, cells[block]);
}

static void encode_column(WeftWriter *writer, const WeftManager *manager, const WeftSaver *const *modules,
                          WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    const WeftColumn *column = weft_view(manager, id);
    weft_put_name(writer, info->name);
    if (writer->purpose != WEFT_TO_HASH)
        weft_put(writer, info->kind, 1);
    for (; info->owner && *modules; modules++) {
        if ((*modules)->column_kind == info->kind) {
            (*modules)->column(writer, manager, id);
            return;
        }
    }
    WeftPlan plan = info->type ? weft_encode_type(writer, info->type) : (WeftPlan){.width = 0};
    WeftExtent extent = weft_extent_of(manager, id);
    weft_put(writer, extent.blocks, 4);
    if (weft_skip_values(writer, &plan, column->count)) {
        writer->size += (uint64_t)extent.blocks * (4 + 8);
        return;
    }
    WEFT_EACH_BLOCK (block, column->summary, extent.end) {
        weft_put(writer, block, 4);
        weft_put(writer, column->cells[block].mask, 8);
        if (plan.width)
            encode_members(writer, &plan, column->cells[block]);
    }
}

static void encode_columns(WeftWriter *writer, const WeftManager *manager, const WeftSaver *const *modules)
{
    const WeftSchema *schema = manager->schema;
    uint32_t count = 0;
    WEFT_EACH_PUBLIC_COLUMN (id, schema)
        count += weft_column_is_saved(&schema->columns[id]);
    weft_put(writer, count, 4);
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        if (weft_column_is_saved(&schema->columns[id]))
            encode_column(writer, manager, modules, id);
    }
}

static void encode_singletons(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    uint32_t count = 0;
    for (uint32_t id = 0; id < schema->singleton_count; id++)
        count += !schema->singletons[id].local;
    weft_put(writer, count, 4);
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (schema->singletons[id].local)
            continue;
        weft_put_name(writer, schema->singletons[id].type->name);
        WeftPlan plan = weft_encode_type(writer, schema->singletons[id].type);
        weft_encode_values(writer, &plan, manager->singletons[id], 1);
    }
}

/* Only what the game has changed, so that a later schema's own priorities and order hold for the rest. */
static void encode_switches(WeftWriter *writer, const WeftSystem *system, uint64_t first_late_rank)
{
    bool reprioritised = system->desc.priority != system->info->priority;
    unsigned changed =
        (system->added ? 0U : WEFT_SYSTEM_REMOVED) | (reprioritised ? WEFT_SYSTEM_PRIORITY : 0U);
    if (system->enabled != system->info->enabled)
        changed |= system->enabled ? WEFT_SYSTEM_ENABLED : WEFT_SYSTEM_DISABLED;
    weft_put(writer, changed, 1);
    weft_put(writer, reprioritised ? (uint32_t)system->desc.priority : 0, 4);
    weft_put(writer, system->rank < first_late_rank ? 0 : system->rank - first_late_rank + 1, 8);
}

static void encode_schedule(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    uint32_t phases = 0;
    uint32_t systems = 0;
    for (WeftPhaseId id = 0; id < schema->phase_count; id++)
        phases += !schema->phases[id].local;
    for (WeftSystemId id = 1; id < schema->system_count; id++)
        systems += !schema->systems[id].local;
    weft_put(writer, phases, 4);
    for (WeftPhaseId id = 0; id < schema->phase_count; id++) {
        if (schema->phases[id].local)
            continue;
        weft_put_name(writer, schema->phases[id].name);
        weft_put(writer, weft_native_get(&manager->clocks[id], 8), 8);
    }
    weft_put(writer, systems, 4);
    for (WeftSystemId id = 1; id < schema->system_count; id++) {
        const WeftSystem *system = &manager->systems[id];
        if (schema->systems[id].local)
            continue;
        weft_put_name(writer, system->info->name);
        weft_put(writer, weft_native_get(&system->clock, 8), 8);
        weft_put(writer, system->deferred_count, 4);
        if (writer->purpose != WEFT_TO_HASH)
            encode_switches(writer, system, weft_declared_rank(schema->system_count));
    }
}

static void encode_type(WeftWriter *writer, const WeftSchema *schema, const WeftEntityTypeInfo *type)
{
    uint32_t count = 0;
    for (uint32_t i = 1; i < type->column_count; i++)
        count += weft_column_is_saved(&schema->columns[type->columns[i]]);
    weft_put_name(writer, schema->columns[type->columns[0]].name);
    weft_put(writer, count, 4);
    for (uint32_t i = 1; i < type->column_count; i++) {
        if (weft_column_is_saved(&schema->columns[type->columns[i]]))
            weft_put_name(writer, schema->columns[type->columns[i]].name);
    }
}

/* So that a load can tell what a type has gained from what the game has removed. */
static void encode_types(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    uint32_t count = 0;
    for (WeftTypeId type = 1; writer->purpose != WEFT_TO_HASH && type < schema->type_count; type++)
        count += weft_view(manager, schema->types[type].columns[0])->count != 0;
    if (count)
        weft_put(writer, count, 4);
    for (WeftTypeId type = 1; count && type < schema->type_count; type++) {
        if (weft_view(manager, schema->types[type].columns[0])->count)
            encode_type(writer, schema, &schema->types[type]);
    }
}

static uint64_t section_length(const WeftManager *manager, const WeftSaver *module)
{
    if (!module->section)
        return 0;
    WeftWriter measurer;
    weft_measurer_begin(&measurer, manager->row_keys);
    module->section(&measurer, manager);
    return weft_writer_size(&measurer);
}

static void encode_section(WeftWriter *writer, const WeftManager *manager, const WeftSaver *module,
                           uint64_t length)
{
    if (length) {
        if (module->may_be_dropped && module->may_be_dropped(manager))
            weft_put(writer, '_', 1);
        weft_put_name(writer, module->section_name);
        weft_put(writer, length, 8);
    }
    if (module->section)
        module->section(writer, manager);
}

static void encode_sections(WeftWriter *writer, const WeftManager *manager, const WeftSaver *const *modules)
{
    static const WeftSaver types_saver = {.section_name = WEFT_TYPES_SECTION, .section = encode_types};
    bool framed = writer->purpose != WEFT_TO_HASH;
    uint64_t types_length = framed ? section_length(manager, &types_saver) : 0;
    uint64_t lengths[WEFT_MODULE_END] = {0};
    uint32_t count = types_length != 0;
    for (size_t i = 0; framed && modules[i]; i++) {
        lengths[i] = section_length(manager, modules[i]);
        count += lengths[i] != 0;
    }
    if (framed)
        weft_put(writer, count, 4);
    encode_section(writer, manager, &types_saver, types_length);
    for (size_t i = 0; modules[i]; i++)
        encode_section(writer, manager, modules[i], lengths[i]);
}

void weft_encode_world(WeftWriter *writer, const WeftManager *manager, const WeftSaver *const *modules)
{
    writer->keys = manager->row_keys;
    encode_entities(writer, manager);
    for (size_t i = 0; modules[i]; i++) {
        if (modules[i]->after_entities)
            modules[i]->after_entities(writer, manager);
    }
    encode_columns(writer, manager, modules);
    encode_singletons(writer, manager);
    for (size_t i = 0; modules[i]; i++) {
        if (modules[i]->after_singletons)
            modules[i]->after_singletons(writer, manager);
    }
    encode_schedule(writer, manager);
    encode_sections(writer, manager, modules);
}
