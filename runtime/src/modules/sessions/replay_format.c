#include "modules/sessions/replay_format.h"

#include "modules/events/events.h"
#include "state/save/encode.h"
#include "world/module.h"

static void put_declaration(WeftWriter *writer, const char *name, const WeftType *type)
{
    weft_put_name(writer, name);
    if (type)
        weft_encode_fields(writer, type);
}

uint64_t weft_schema_digest(const WeftSession *session)
{
    const WeftSchema *schema = session->manager->schema;
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_SAVE);
    weft_put(&writer, (WeftBits){.f32 = session->rate}.u32, 4);
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftColumnInfo *info = &schema->columns[id];
        if (weft_column_is_saved(info))
            put_declaration(&writer, info->name, info->kind == WEFT_COLUMN_COMPONENT ? info->type : NULL);
    }
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftType *data = weft_column_data_type(session->manager, id);
        if (data && !schema->columns[id].local)
            weft_encode_fields(&writer, data);
    }
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (!schema->singletons[id].local)
            put_declaration(&writer, schema->singletons[id].type->name, schema->singletons[id].type);
    }
    for (uint32_t id = 0; id < weft_event_kinds(schema); id++) {
        const WeftEventInfo *info = weft_event_info(schema, id);
        if (info->local)
            continue;
        put_declaration(&writer, info->type->name, info->type);
        weft_put(&writer, weft_event_is_polled(info), 1);
    }
    for (WeftPhaseId id = 0; id < schema->phase_count; id++) {
        if (!schema->phases[id].local)
            put_declaration(&writer, schema->phases[id].name, NULL);
    }
    for (WeftSystemId id = 1; id < schema->system_count; id++) {
        if (!schema->systems[id].local)
            put_declaration(&writer, schema->systems[id].name, NULL);
    }
    return weft_writer_end(&writer);
}
