/* Declaring what a save holds. Only a load checks the entities and the values: this passes over them. What is
 * empty is left out, unless it is a mod's: a section may name that, and so may another part of the world. */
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

static bool offer(WeftLoad *load, WeftDeclarationDesc desc, bool has_data)
{
    WeftDeclaring *declaring = (WeftDeclaring *)load;
    if (!weft_declare_item(declaring, desc) ||
        !weft_load_grow(load, &declaring->needed, declaring->count, sizeof *declaring->needed))
        return false;
    declaring->needed[declaring->count - 1] = has_data;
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
    return (!count || skip_members(load, kind, count)) &&
           (kind == WEFT_COLUMN_TYPE || kind > KIND_MANY || offer(load, desc, count != 0));
}

static bool carry_singleton(WeftLoad *load)
{
    return weft_load_type(load, true) && weft_load_values(load, NULL, 1) &&
           offer(load, (WeftDeclarationDesc){.kind = WEFT_DECLARE_SINGLETON}, load->node_count > 1);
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
    return ok && offer(load, (WeftDeclarationDesc){.kind = WEFT_DECLARE_EVENT}, count != 0);
}

static bool skip_phase(WeftLoad *load)
{
    return weft_load_bytes(load, 1, 8) != NULL;
}

static bool skip_system(WeftLoad *load)
{
    return weft_load_bytes(load, 1, WEFT_SAVED_SYSTEM_BYTES) != NULL;
}

/* What is carried keeps its rules and limits, so that it still suits the mod when that returns. */
static bool read_mods(WeftDeclaring *declaring, const unsigned char *end)
{
    WeftLoad *load = &declaring->load;
    for (size_t at = 0; load->next < end; at++) {
        const char *name;
        uint32_t rules;
        if (!weft_load_name(load, &name) || !weft_load_u32(load, &rules, 1))
            return false;
        while (at < declaring->count && strcmp(declaring->descs[at].name, name) != 0)
            at++;
        if (at == declaring->count)
            return weft_load_damaged(load, "a mod's name is unknown or out of order");
        WeftDeclarationDesc *desc = &declaring->descs[at];
        declaring->needed[at] = true;
        desc->symmetric = rules & WEFT_SAVED_SYMMETRIC;
        desc->destroys = rules & WEFT_SAVED_DESTROYS;
        desc->acyclic = rules & WEFT_SAVED_ACYCLIC;
        if (!weft_load_u32(load, &desc->max, 4) || !weft_load_u32(load, &desc->max_sources, 4))
            return false;
    }
    return load->next == end || weft_load_damaged(load, "the list of mods' names is cut short");
}

static bool carry_section(WeftLoad *load)
{
    uint64_t length;
    const unsigned char *start = weft_load_u64(load, &length) ? weft_load_bytes(load, length, 1) : NULL;
    if (!start || strcmp(load->item, "_mods") != 0)
        return start != NULL;
    load->next = start;
    return read_mods((WeftDeclaring *)load, start + length);
}

static bool read_save(WeftDeclaring *declaring)
{
    WeftLoad *load = &declaring->load;
    if (!skip_entities(load) || !weft_load_list(load, carry_column) ||
        !weft_load_list(load, carry_singleton) || !weft_load_list(load, carry_event) ||
        !weft_load_list(load, skip_phase) || !weft_load_list(load, skip_system) ||
        (load->version >= WEFT_FIRST_VERSION_WITH_SECTIONS && !weft_load_list(load, carry_section)))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < declaring->count; i++) {
        if (declaring->needed[i])
            declaring->descs[kept++] = declaring->descs[i];
    }
    declaring->count = kept;
    return true;
}

static const WeftDeclaringFile declaring_save = {WEFT_SAVE_FILE("declare from"), WEFT_ORIGIN_SAVE, read_save};

static WeftStatus carry_save(WeftExtension *extension, const char *path, const void *data, size_t size)
{
    WeftStatus status = weft_declare_from(extension, &declaring_save, path, data, size);
    if (status == WEFT_OK)
        extension->add_missing_rows = weft_add_missing_rows;
    return status;
}

WeftStatus weft_extension_add_save(WeftExtension *extension, const char *path)
{
    return carry_save(extension, path ? path : "", NULL, 0);
}

WeftStatus weft_extension_add_save_memory(WeftExtension *extension, const void *data, size_t size)
{
    return carry_save(extension, NULL, data, size);
}
