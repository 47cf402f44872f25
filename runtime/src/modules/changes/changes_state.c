/* What systems have seen: saving, loading and validating it. */
#include "base/error.h"
#include "modules/changes/changes.h"
#include "state/load/load.h"
#include "state/save/encode.h"

/* What systems have seen is saved, and not hashed. Most of it equals the present values, and takes a bit. */

static void encode_unread(WeftWriter *writer, const WeftManager *manager, uint32_t index)
{
    WeftComponentId id = weft_changes_table(manager)->seen[index].seen;
    const WeftColumn *seen = weft_view(manager, id);
    const WeftType *type = manager->schema->columns[id].type;
    WeftPlan plan = weft_encode_type(writer, type);
    WEFT_EACH_BLOCK (block, seen->summary, seen->length) {
        uint64_t unread = weft_changes_unread(manager, index, block, seen->cells[block].mask);
        if (unread) {
            weft_put(writer, block, 4);
            weft_put(writer, unread, 8);
        }
        for (; unread; unread &= unread - 1)
            weft_encode_values(writer, &plan,
                               weft_value(manager, id, block * 64 + weft_lowest_bit(unread), type->size), 1);
    }
}

static void encode_seen(WeftWriter *writer, const WeftManager *manager, uint32_t index)
{
    const WeftSeenInfo *info = &weft_changes_table(manager)->seen[index];
    const WeftColumn *seen = weft_view(manager, info->seen);
    weft_put_name(writer, manager->schema->systems[info->system].name);
    weft_put_name(writer, manager->schema->columns[info->component].name);
    weft_put(writer, weft_extent_of(manager, info->seen).blocks, 4);
    WEFT_EACH_BLOCK (block, seen->summary, seen->length) {
        uint64_t mask = seen->cells[block].mask;
        weft_put(writer, block, 4);
        weft_put(writer, mask & ~weft_changes_unread(manager, index, block, mask), 8);
    }
    WeftWriter measurer;
    weft_measurer_begin(&measurer, writer->keys);
    encode_unread(&measurer, manager, index);
    weft_put(writer, weft_writer_size(&measurer), 8);
    if (writer->purpose == WEFT_TO_MEASURE)
        writer->size += weft_writer_size(&measurer);
    else
        encode_unread(writer, manager, index);
}

static void encode_section(WeftWriter *writer, const WeftManager *manager)
{
    const WeftChangesTable *table = weft_changes_table(manager);
    for (uint32_t index = 0; writer->purpose != WEFT_TO_HASH && index < table->count; index++) {
        WeftComponentId id = table->seen[index].seen;
        if (!manager->schema->columns[id].local && weft_view(manager, id)->count)
            encode_seen(writer, manager, index);
    }
}

const WeftSaver weft_changes_saver = {.section_name = "_changes", .section = encode_section};

/* Loading what systems have seen. Whatever has no place is dropped, and its entities are then new to the
 * system. */

static WeftDeclared system_at(const void *list, size_t id)
{
    const WeftSystemInfo *info = (const WeftSystemInfo *)list + id;
    return (WeftDeclared){info->name, info->former};
}

static const WeftSeenInfo *find_place(WeftLoad *load, const char *component)
{
    const WeftManager *manager = load->manager;
    const WeftSchema *schema = manager->schema;
    WeftSystemId id =
        weft_load_find_item(load, (WeftNames){schema->systems, schema->system_count, system_at});
    if (id == WEFT_NO_MATCH)
        return NULL;
    const WeftSeenInfo *table = weft_changes_table(manager)->seen;
    WeftSearch search = {.name = component};
    for (uint32_t i = weft_changes(manager)->systems[id].first; i < weft_changes(manager)->systems[id].end;
         i++)
        weft_search_offer(&search, i, schema->columns[table[i].component].name,
                          schema->columns[table[i].component].former);
    uint32_t index = weft_search_result(load, &search);
    return index == WEFT_NO_MATCH || schema->columns[table[index].seen].local ? NULL : &table[index];
}

/* Starts these members as copies of the present values, so that fields which the save lacks count as
 * unchanged. */
static void copy_present(WeftManager *manager, const WeftSeenInfo *info, uint32_t block, uint64_t mask)
{
    uint64_t before = weft_mask(manager, info->seen, block);
    mask &= weft_mask(manager, info->component, block) & ~before;
    if (mask)
        weft_overwrite_chunk(manager, info->seen, block, mask | before);
    for (; mask; mask &= mask - 1)
        weft_changes_copy(manager, info, block * 64 + weft_lowest_bit(mask), true);
}

/* Reads to the end. `field` lasts while it does. */
static bool read_unread(WeftLoad *load, const WeftSeenInfo *info, const WeftField *field)
{
    bool ok = weft_load_type(load, true) && weft_load_bind(load, field);
    while (ok && load->next < load->end) {
        uint32_t block;
        uint64_t mask;
        ok = weft_load_u32(load, &block, 4) && weft_load_u64(load, &mask);
        uint64_t held = ok && load->filling ? weft_mask(load->manager, info->component, block) : 0;
        if (held)
            copy_present(load->manager, info, block, mask);
        for (; ok && mask; mask &= mask - 1) {
            uint32_t index = weft_lowest_bit(mask);
            ok = weft_load_values(load,
                                  held >> index & 1
                                      ? weft_value(load->manager, info->seen, block * 64 + index, field->size)
                                      : NULL,
                                  1);
        }
    }
    return ok;
}

/* Tries the old values first, in either pass, and stores them only if all of them fit. */
static bool try_unread(WeftLoad *load, const WeftSeenInfo *info, const unsigned char *start)
{
    const WeftLoad outer = *load;
    WeftField field = weft_field_for(load->manager->schema->columns[info->seen].type);
    load->end = outer.next;
    load->next = start;
    load->quiet = true;
    load->filling = false;
    if (read_unread(load, info, &field) && outer.filling) {
        load->next = start;
        load->filling = true;
        read_unread(load, info, &field);
    }
    load->next = outer.next;
    load->end = outer.end;
    load->quiet = false;
    load->filling = outer.filling;
    return load->status == WEFT_OK;
}

static bool read_seen(WeftLoad *load)
{
    const char *component;
    uint32_t count;
    uint64_t length;
    if (!weft_load_name(load, &load->item) || !weft_load_name(load, &component) ||
        !weft_load_u32(load, &count, 4))
        return false;
    const unsigned char *blocks = weft_load_bytes(load, count, 4 + 8);
    const unsigned char *unread =
        blocks && weft_load_u64(load, &length) ? weft_load_bytes(load, length, 1) : NULL;
    const WeftSeenInfo *info = unread ? find_place(load, component) : NULL;
    if (!info)
        return unread != NULL;
    load->targets[info->seen].extent = load->targets[info->component].extent;
    load->targets[info->seen].count = load->targets[info->component].count;
    for (; load->filling && count; count--, blocks += 4 + 8)
        copy_present(load->manager, info, (uint32_t)weft_little_get(blocks, 4),
                     weft_little_get(blocks + 4, 8));
    load->item = component;
    return try_unread(load, info, unread);
}

static bool read_section(WeftLoad *load)
{
    bool ok = true;
    while (ok && load->next < load->end)
        ok = read_seen(load);
    return ok;
}

const WeftLoader weft_changes_loader = {.section_name = "_changes", .section = read_section};

/* Else something has written a tracked value through a pointer that was const, or that was kept. */
static bool only_the_due_differ(const WeftManager *manager, uint32_t index)
{
    const WeftSeenInfo *info = &weft_changes_table(manager)->seen[index];
    const WeftQuery *query = &manager->schema->systems[info->system].query;
    for (WeftWalk walk = weft_walk(manager, query); weft_walk_block(&walk);) {
        uint64_t others = weft_query_mask(manager, query, walk.block) &
                          ~weft_changes_due_slots(manager, info->system, walk.block);
        if ((others & ~weft_mask(manager, info->seen, walk.block)) ||
            weft_changes_unread(manager, index, walk.block, others))
            return false;
    }
    return true;
}

bool weft_changes_validate(const WeftManager *manager)
{
    const WeftChangesTable *table = weft_changes_table(manager);
    for (const WeftSeenInfo *info = table->seen; info < table->seen + table->count; info++) {
        /* A turn that ran out of memory has left some unseen, and a hook may be changing its value. */
        bool settled =
            info->by_stamps && weft_changes(manager)->systems[info->system].began && !manager->hook;
        if (!WEFT_CHECK(manager, !settled || only_the_due_differ(manager, (uint32_t)(info - table->seen)),
                        "a %s, which is tracked, was written in a way that %s cannot notice",
                        manager->schema->columns[info->component].name,
                        manager->schema->systems[info->system].name))
            return false;
        for (uint32_t block = 0; block < weft_view(manager, info->seen)->length; block++) {
            if (!WEFT_CHECK(
                    manager,
                    !(weft_mask(manager, info->seen, block) & ~weft_mask(manager, info->component, block)),
                    "%s remembers a %s that is gone", manager->schema->systems[info->system].name,
                    manager->schema->columns[info->component].name))
                return false;
        }
    }
    return true;
}
