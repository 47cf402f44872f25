/* The section in which a save lists what mods declare, for from_save.c. */
#include "extension/files.h"
#include "modules/events/events.h"
#include "state/save/encode.h"

/* Writes nothing for a name of the game's. */
static void put_declaration(WeftWriter *writer, const WeftSchema *schema, const char *name)
{
    const WeftClaim *claim = weft_claim_find(schema->extended->extension, name);
    if (!claim || claim->declaration->desc.local)
        return;
    const WeftDeclarationDesc *desc = &claim->declaration->desc;
    weft_put_name(writer, name);
    weft_put(writer,
             (desc->symmetric ? WEFT_SAVED_SYMMETRIC : 0U) | (desc->destroys ? WEFT_SAVED_DESTROYS : 0U) |
                 (desc->acyclic ? WEFT_SAVED_ACYCLIC : 0U),
             1);
    weft_put(writer, desc->max, 4);
    weft_put(writer, desc->max_sources, 4);
}

static void put_declarations(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    if (writer->purpose == WEFT_TO_HASH)
        return;
    WEFT_EACH_PUBLIC_COLUMN (id, schema)
        put_declaration(writer, schema, schema->columns[id].name);
    for (uint32_t id = 0; id < schema->singleton_count; id++)
        put_declaration(writer, schema, schema->singletons[id].type->name);
    for (uint32_t id = 0; id < weft_event_kinds(schema); id++)
        put_declaration(writer, schema, weft_event_info(schema, id)->type->name);
}

static bool always(const WeftManager *manager)
{
    (void)manager;
    return true;
}

/* Its underscore is added later, as a partial save would leave out a section that is named with one. */
const WeftSaver weft_mods_saver = {
    .section_name = "mods", .section = put_declarations, .may_be_dropped = always};
