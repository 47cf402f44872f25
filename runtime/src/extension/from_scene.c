/* Declaring what a packed scene's `schema` did. docs/reference/scene-format.md specifies the records. */
#include "extension/files.h"
#include "modules/copies/records.h"
#include "modules/scenes/scenes.h"

enum { OPTION_LOCAL = 1, OPTION_MANY = 2, OPTION_SYMMETRIC = 4, OPTION_DESTROYS = 8 };
enum { REPLICATE_SHIFT = 4 };

_Static_assert(WEFT_DECLARE_COMPONENT == 0 && WEFT_DECLARE_SINGLETON == 1 && WEFT_DECLARE_EVENT == 2 &&
                   WEFT_DECLARE_RELATION == 3 && WEFT_REPLICATE_ALL == 1 && WEFT_REPLICATE_OWNER == 2 &&
                   WEFT_REPLICATE_SERVER == 3,
               "scenes hold these numbers");

static bool read_declaration(WeftDeclaring *declaring)
{
    WeftLoad *load = &declaring->load;
    WeftDeclarationDesc desc = {0};
    uint32_t kind;
    uint32_t options;
    if (!weft_load_u32(load, &kind, 1) || !weft_load_u32(load, &options, 1) ||
        !weft_load_u32(load, &desc.max, 4) || !weft_load_u32(load, &desc.max_sources, 4) ||
        !weft_declare_read_names(load, &desc.renamed_from))
        return false;
    if (kind > WEFT_DECLARE_RELATION || options >> REPLICATE_SHIFT > WEFT_REPLICATE_SERVER)
        return weft_load_damaged(load, "a declaration is of an unknown kind");
    desc.kind = (WeftDeclarationKind)kind;
    desc.local = options & OPTION_LOCAL;
    desc.many = options & OPTION_MANY;
    desc.symmetric = options & OPTION_SYMMETRIC;
    desc.destroys = options & OPTION_DESTROYS;
    desc.replicate = (WeftReplicate)(options >> REPLICATE_SHIFT);
    return weft_declare_item(declaring, desc);
}

static bool read_retired(WeftDeclaring *declaring, uint32_t count)
{
    bool ok = true;
    for (; ok && count; count--)
        ok = weft_load_grow(&declaring->load, &declaring->retired, declaring->retired_count + 2,
                            sizeof *declaring->retired) &&
             weft_declare_read_text(&declaring->load, &declaring->retired[declaring->retired_count++]);
    return ok;
}

static bool read_declaring_record(WeftLoad *load, const WeftRecord *record)
{
    WeftDeclaring *declaring = (WeftDeclaring *)load;
    if (record->kind < WEFT_RECORD_DECLARATION)
        return true;
    if (record->kind > WEFT_RECORD_RETIRED)
        return weft_load_damaged(load, "a record is of an unknown kind");
    bool ok = record->kind == WEFT_RECORD_RETIRED ? read_retired(declaring, record->count)
                                                  : read_declaration(declaring);
    return ok && (load->next == load->end || weft_load_damaged(load, "bytes are left over"));
}

static bool read_scene(WeftDeclaring *declaring)
{
    return weft_records_pass_over_entities(&declaring->load) &&
           weft_records_read(&declaring->load, read_declaring_record);
}

static const WeftDeclaringFile declaring_scene = {WEFT_SCENE_FILE("declare from"), WEFT_ORIGIN_SCENE,
                                                  read_scene};

WeftStatus weft_extension_add_scene(WeftExtension *extension, const char *path)
{
    return weft_declare_from(extension, &declaring_scene, path ? path : "", NULL, 0);
}

WeftStatus weft_extension_add_scene_memory(WeftExtension *extension, const void *data, size_t size)
{
    return weft_declare_from(extension, &declaring_scene, NULL, data, size);
}
