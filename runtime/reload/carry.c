#include "carry.h"

#include "modules/tables/tables.h"
#include "reflect/state_tables.h"
#include "state/load/load.h"
#include "state/save/encode.h"
#include "whole_schema.h"

static const WeftFileKind running_game = {WEFT_SAVE_MAGIC, WEFT_SAVE_VERSION, "reload", "running game",
                                          "a Weft save"};

typedef struct Carry {
    WeftLoad load; /* first, as check_opaque gets its address */
    WeftWholeSchema before;
    WeftWholeSchema after;
    WeftUnnamed unnamed;
    WeftBuffer save;
} Carry;

/* Bytes keep their meaning only in the same C type. */
static bool check_opaque(WeftLoad *load, const WeftSavedField *saved, const WeftField *field)
{
    static const char advice[] = "list it under `retired` to drop that data";
    const WeftType *old = saved->kind == WEFT_KIND_STRUCT
                              ? weft_whole_schema_opaque(&((Carry *)load)->before, saved->type_name)
                              : NULL;
    const WeftType *now = field->type && field->type->c_type ? field->type : NULL;
    bool same_name = old && now && strcmp(old->c_type, now->c_type) == 0;
    if ((!old && !now) || (same_name && old->size == now->size))
        return true;
    if (saved->retired)
        return false;
    if (same_name)
        return weft_load_fail(
            load, WEFT_ERROR_SCHEMA,
            "%s.%s is an opaque `%s`, which has %lu bytes in the save and %lu in the new code; %s",
            saved->owner, saved->name, old->c_type, (unsigned long)old->size, (unsigned long)now->size,
            advice);
    return weft_load_fail(load, WEFT_ERROR_SCHEMA, "%s.%s is %s%s%s in the save and %s%s%s in the schema; %s",
                          saved->owner, saved->name, old ? "an opaque `" : "not opaque",
                          old ? old->c_type : "", old ? "`" : "", now ? "an opaque `" : "not opaque",
                          now ? now->c_type : "", now ? "`" : "", advice);
}

/* A save holds an enum by its name. If the world has a value with none, notes that one and returns true. */
static bool note_unnamed(WeftUnnamed *unnamed, const WeftManager *manager, const WeftSaver *const *savers)
{
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_MEASURE);
    weft_encode_world(&writer, manager, savers);
    if (!writer.fault.item)
        return false;
    if (writer.fault.field.kind == WEFT_KIND_FLAGS)
        return unnamed->has_flags = true;
    if (unnamed->count == WEFT_MAX_UNNAMED || writer.fault.field.kind == WEFT_KIND_REFERENCE)
        return false;
    unnamed->numbers[unnamed->count++] = weft_sign_extend(writer.fault.bits, writer.fault.field.size);
    return true;
}

/* Saves through a copy of the manager, as the game's own threads may be reading the real one. */
static bool save(Carry *carry, const WeftManager *from, WeftManager *to, WeftMemory *memory)
{
    size_t size = sizeof *from + from->schema->column_count * sizeof(WeftColumn);
    WeftManager *reader = weft_allocate(memory, size, WEFT_CACHE_LINE);
    if (!reader)
        return weft_out_of_memory(to, "a reload");
    weft_mutex_lock(&from->memory->lock);
    memcpy(reader, from, size);
    weft_mutex_unlock(&from->memory->lock);
    reader->schema = &carry->before.schema;
    reader->on_error = to->on_error;
    reader->user = to->user;
    WeftStateTables tables = weft_state_tables(from->schema);
    do {
        if (!weft_whole_schema_make(&carry->before, from->schema, &carry->unnamed, memory))
            return weft_out_of_memory(to, "a reload");
    } while (note_unnamed(&carry->unnamed, reader, tables.savers));
    return weft_save_to_buffer(to, reader, tables.savers, &carry->save) == WEFT_OK;
}

static bool load(Carry *carry, WeftManager *to, WeftMemory *memory)
{
    const WeftSchema *schema = to->schema;
    if (!weft_whole_schema_make(&carry->after, schema, &carry->unnamed, memory))
        return weft_out_of_memory(to, "a reload");
    WeftStateTables tables = weft_state_tables(schema);
    carry->load = (WeftLoad){
        .kind = &running_game, .manager = to, .modules = tables.loaders, .check_match = check_opaque};
    carry->after.schema.binding_count = 1; /* so the load knows of no hook or callback */
    to->schema = &carry->after.schema;
    if (weft_load_header(&carry->load, carry->save.data, carry->save.size))
        weft_load_save(&carry->load, carry->save.data, carry->save.size);
    to->schema = schema;
    return carry->load.status == WEFT_OK;
}

bool weft_carry_state(const WeftManager *from, WeftManager *to)
{
    WeftMemory *memory = weft_memory_create(&(WeftWorldDesc){.allocator = to->memory->allocator});
    if (!memory)
        return weft_out_of_memory(to, "a reload");
    Carry carry = {0};
    bool ok = weft_tables_carry(&(WeftLoad){.kind = &running_game, .manager = to}, from) &&
              save(&carry, from, to, memory) && load(&carry, to, memory);
    weft_buffer_release(to, &carry.save);
    weft_memory_destroy(memory);
    return ok;
}
