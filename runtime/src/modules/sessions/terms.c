#include "modules/sessions/terms.h"

#include "base/text.h"
#include "modules/events/events.h"
#include "modules/tables/tables.h"
#include "state/save/encode.h"
#include "value/fields.h"
#include "world/extended.h"
#include "world/module.h"

#include <weft/tables.h>

enum { MOST_TABLE_TERMS = 32 };

static WeftVisit describe_step(void *context, const WeftElement *element)
{
    if (element->index)
        return WEFT_VISIT_SKIP;
    weft_put(context, (WeftBits){.f64 = element->field->step}.u64, 8);
    return WEFT_VISIT_NEXT;
}

static void describe_steps(WeftWriter *writer, const WeftType *type)
{
    static const WeftVisitor visitor = {.kinds = WEFT_ALL_KINDS, .saved_only = true, .enter = describe_step};
    bool is_list = type->field_count && type->fields->kind == WEFT_KIND_LIST;
    weft_fields_walk(is_list ? type->fields->type : type, &visitor, writer);
}

static void describe_type(WeftWriter *writer, const WeftType *type)
{
    weft_put_name(writer, type->name);
    WeftPlan plan = weft_encode_type(writer, type);
    describe_steps(writer, type);
    if (type->defaults && !weft_type_has_references(type))
        weft_encode_values(writer, &plan, type->defaults, 1);
}

static void describe_columns(WeftWriter *writer, const WeftSchema *schema, const WeftComponentId *ids,
                             uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (weft_column_is_public(schema, ids[i]) && !schema->columns[ids[i]].local)
            weft_put_name(writer, schema->columns[ids[i]].name);
    }
    weft_put(writer, 0, 1);
}

static void describe_data(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = weft_original_schema(manager->schema);
    weft_put(writer, schema->capacity, 4);
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftColumnInfo *info = &schema->columns[id];
        if (info->local)
            continue;
        weft_put_name(writer, info->name);
        weft_put(writer, info->kind, 1);
        weft_put(writer, info->capacity, 4);
        weft_put(writer, info->replicate, 1);
        const WeftType *type = info->type ? info->type : weft_column_data_type(manager, id);
        if (type)
            describe_type(writer, type);
    }
    for (WeftTypeId id = 1; id < schema->type_count; id++)
        describe_columns(writer, schema, schema->types[id].columns, schema->types[id].column_count);
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (schema->singletons[id].local)
            continue;
        describe_type(writer, schema->singletons[id].type);
        weft_put(writer, schema->singletons[id].replicate, 1);
    }
    for (uint32_t id = 0; id < weft_event_kinds(schema); id++) {
        const WeftEventInfo *info = weft_event_info(schema, id);
        if (info->local)
            continue;
        describe_type(writer, info->type);
        weft_put(writer, (unsigned)info->replicate << 1 | weft_event_is_polled(info), 1);
    }
}

static void describe_schedule(WeftWriter *writer, const WeftSchema *schema)
{
    for (const WeftPhaseInfo *phase = schema->phases; phase < schema->phases + schema->phase_count; phase++) {
        if (phase->local)
            continue;
        weft_put_name(writer, phase->name);
        weft_put(writer, (WeftBits){.f32 = (float)phase->step}.u32, 4);
        weft_put(writer, phase->max_steps << 1 | phase->manual, 4);
    }
    for (WeftSystemId id = 1; id < schema->system_count; id++) {
        const WeftSystemInfo *system = &schema->systems[id];
        if (system->local)
            continue;
        weft_put_name(writer, system->name);
        weft_put_name(writer, schema->phases[system->phase].name);
        weft_put(writer, (uint32_t)system->priority, 4);
        weft_put(writer, (unsigned)system->predict << 1 | system->enabled, 1);
        weft_put(writer, (WeftBits){.f32 = (float)system->interval}.u32, 4);
        describe_columns(writer, schema, system->query.columns,
                         system->query.all + system->query.any + system->query.none);
    }
}

static void describe_tables(WeftWriter *writer, WeftTableList list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        WeftType type = *list.tables[i].row;
        type.kind = WEFT_KIND_STRUCT;
        weft_put_name(writer, type.name);
        weft_encode_type(writer, &type);
    }
}

static void add_tables(WeftTerms *terms, WeftManager *manager)
{
    for (WeftTableId id = 1; id <= manager->row_keys->table_count; id++) {
        const char *name = weft_table_list(manager).tables[id - 1].row->name;
        uint64_t digest = weft_table_digest(manager, id);
        if (id <= MOST_TABLE_TERMS) {
            terms->all[terms->count++] = (WeftTerm){"the table", name, false, digest};
        } else {
            WeftTerm *last = &terms->all[terms->count - 1];
            last->what = "one of the tables that start with";
            last->value = weft_mix(last->value) ^ digest;
        }
    }
}

/* The roster gives the empty name to what is only carried. */
static void describe_mods(WeftWriter *writer, WeftRoster *roster, const WeftExtension *extension,
                          bool has_server)
{
    WeftAddition addition;
    uint64_t sum = 0; /* as code comes in any order */
    for (size_t i = 0; weft_extension_ops(extension)->addition(extension, i, &addition); i++) {
        if (has_server ? !addition.replicated : addition.local)
            continue;
        WeftWriter own;
        weft_writer_begin(&own, WEFT_TO_SAVE);
        own.keys = writer->keys;
        weft_put(&own, addition.digest + addition.carried, 8);
        if (addition.type)
            describe_type(&own, addition.type);
        uint64_t digest = weft_writer_end(&own);
        sum += digest;
        weft_roster_add(roster, addition.carried ? "" : addition.mod ? addition.mod : "unnamed", digest);
    }
    if (sum)
        weft_put(writer, sum, 8);
}

void weft_terms_add_content(WeftTerms *terms, WeftManager *manager, float rate, bool has_server)
{
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_SAVE);
    writer.keys = manager->row_keys;
    weft_put(&writer, (WeftBits){.f32 = rate}.u32, 4);
    describe_data(&writer, manager);
    describe_schedule(&writer, manager->schema);
    describe_tables(&writer, weft_table_list(manager));
    if (manager->schema->extended)
        describe_mods(&writer, &terms->mods, manager->schema->extended->extension, has_server);
    terms->schema = &terms->all[terms->count];
    terms->all[terms->count++] = (WeftTerm){"the schema", NULL, false, weft_writer_end(&writer)};
    if (manager->row_keys && !has_server)
        add_tables(terms, manager);
}

void weft_term_print_difference(WeftText *text, const WeftTerm *term, uint64_t theirs)
{
    weft_print(text, "%s%s%s", term->what, term->name ? " " : "", term->name ? term->name : "");
    if (term->is_number)
        weft_print(text, " is %s here, and %s there", weft_decimal(term->value).text,
                   weft_decimal(theirs).text);
    else
        weft_print(text, " is not the same");
}
