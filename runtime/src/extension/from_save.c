/* Declaring what a save holds. Only a load checks the entities and the values: this passes over them. What is
 * empty is left out, as a load needs no place for it. */
#include "extension/files.h"

enum { KIND_RELATION = WEFT_COLUMN_TYPE + 1, KIND_MANY = WEFT_FIRST_DESCRIBED_KIND };

static bool skip_entities(WeftLoad *load)
{
    load->item = "its entities";
    if (!weft_load_bytes(load, 1, 8) || !weft_load_u32(load, &load->blocks, 4) ||
        (load->masks = weft_load_bytes(load, load->blocks, 8 + 4)) == NULL)
        return false;
    uint64_t count = 0;
    for (uint32_t block = 0; block < load->blocks; block++)
        count += weft_bit_count(weft_load_mask(load, block));
    uint32_t uuids;
    return weft_load_bytes(load, count + 2, 8) && weft_load_u32(load, &uuids, 4) &&
           weft_load_bytes(load, uuids, 4 + sizeof(WeftUuid));
}

static bool skip_members(WeftLoad *load, uint32_t kind, uint32_t count)
{
    uint32_t size;
    if (kind == KIND_RELATION)
        return weft_load_bytes(load, count, 4 + 4) != NULL;
    if (kind >= WEFT_FIRST_DESCRIBED_KIND)
        return weft_load_u32(load, &size, 4) && weft_load_bytes(load, count, size) &&
               weft_load_values(load, NULL, count);
    for (uint64_t mask; count; count--) {
        if (!weft_load_bytes(load, 1, 4) || !weft_load_u64(load, &mask) ||
            !weft_load_values(load, NULL, weft_bit_count(mask)))
            return false;
    }
    return true;
}

static bool carry_column(WeftLoad *load)
{
    uint32_t kind;
    uint32_t count;
    if (!weft_load_u32(load, &kind, 1) ||
        !weft_load_type(load, kind == WEFT_COLUMN_COMPONENT || kind >= WEFT_FIRST_DESCRIBED_KIND) ||
        !weft_load_u32(load, &count, 4))
        return false;
    if (!kind)
        return weft_load_damaged(load, "a column is of an unknown kind");
    WeftDeclarationDesc desc = {.kind = kind < KIND_RELATION ? WEFT_DECLARE_COMPONENT : WEFT_DECLARE_RELATION,
                                .many = kind == KIND_MANY};
    return !count || (skip_members(load, kind, count) && (kind == WEFT_COLUMN_TYPE || kind > KIND_MANY ||
                                                          weft_declare_item((WeftDeclaring *)load, desc)));
}

static bool carry_singleton(WeftLoad *load)
{
    return weft_load_type(load, true) && weft_load_values(load, NULL, 1) &&
           (load->node_count == 1 ||
            weft_declare_item((WeftDeclaring *)load, (WeftDeclarationDesc){.kind = WEFT_DECLARE_SINGLETON}));
}

static bool carry_event(WeftLoad *load)
{
    uint32_t readers;
    uint64_t count;
    const char *reader;
    bool ok = weft_load_type(load, true) && weft_load_u32(load, &readers, 4);
    for (uint32_t i = 0; ok && i < readers; i++)
        ok = weft_load_name(load, &reader);
    ok = ok && weft_load_u64(load, &count);
    for (uint64_t i = 0; ok && i < count; i++)
        ok = weft_load_bytes(load, readers / 8 + 1, 1) && weft_load_values(load, NULL, 1);
    return ok && (!count || weft_declare_item((WeftDeclaring *)load,
                                              (WeftDeclarationDesc){.kind = WEFT_DECLARE_EVENT}));
}

static bool read_save(WeftDeclaring *declaring)
{
    WeftLoad *load = &declaring->load;
    return skip_entities(load) && weft_load_list(load, carry_column) &&
           weft_load_list(load, carry_singleton) && weft_load_list(load, carry_event);
}

static const WeftDeclaringFile declaring_save = {WEFT_SAVE_FILE("declare from"), WEFT_ORIGIN_SAVE, read_save};

WeftStatus weft_extension_add_save(WeftExtension *extension, const char *path)
{
    return weft_declare_from(extension, &declaring_save, path ? path : "", NULL, 0);
}

WeftStatus weft_extension_add_save_memory(WeftExtension *extension, const void *data, size_t size)
{
    return weft_declare_from(extension, &declaring_save, NULL, data, size);
}
