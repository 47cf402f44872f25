/* What systems have seen is saved, and not hashed. Most of it equals the present values, and takes a bit. */
#include "modules/changes/changes.h"
#include "state/save/encode.h"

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
    weft_writer_begin(&measurer, WEFT_TO_MEASURE);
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
