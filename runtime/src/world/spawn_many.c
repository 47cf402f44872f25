/* Spawning many entities alike. The first in each block takes the ordinary path, and the rest are its copies.
 */
#include "storage/extent.h"
#include "storage/slot.h"
#include "value/defaults.h"
#include "world/entity.h"

static size_t least(size_t a, uint64_t b)
{
    return a < b ? a : (size_t)b;
}

/* How many more of this type could be made with no callback and no error, given slots for them. */
static size_t room_for(const WeftManager *manager, const WeftEntityTypeInfo *type, size_t wanted)
{
    wanted = least(manager->depth ? 0 : wanted, (WEFT_DEFERRED - manager->next_handle) >> WEFT_SLOT_BITS);
    for (uint32_t i = 0; i <= type->column_count; i++) {
        const WeftColumn *column = weft_view(manager, i ? type->columns[i - 1] : WEFT_ENTITIES);
        wanted = least(wanted, column->watchers ? 0 : column->limit - column->count);
    }
    return wanted;
}

static void copy_values(unsigned char *chunk, uint32_t first, uint64_t holes, size_t size)
{
    while (holes) {
        WeftSpan span = weft_span_take(&holes);
        weft_fill_defaults(chunk + span.first * size, span.count, chunk + first * size, size);
    }
}

static void give_handles(WeftManager *manager, uint32_t block, uint64_t holes, WeftEntity *out)
{
    WeftEntity *handles = weft_cell(manager, WEFT_ENTITIES, block)->chunk;
    while (holes) {
        WeftSpan span = weft_span_take(&holes);
        WeftEntity handle = manager->next_handle | (block * 64 + span.first);
        for (size_t i = 0; i < span.count; i++, handle += WEFT_MAX_SLOTS + 1)
            handles[span.first + i] = handle;
        manager->next_handle += (WeftEntity)span.count << WEFT_SLOT_BITS;
        if (out)
            out = (WeftEntity *)memcpy(out, handles + span.first, span.count * sizeof *out) + span.count;
    }
}

/* Fills up to `count` holes beside a new entity, and returns how many. */
static size_t copy_entity(WeftManager *manager, WeftTypeId type, uint32_t slot, size_t count, WeftEntity *out)
{
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    uint32_t block = slot / 64;
    uint64_t holes = ~weft_slots_taken(manager, block);
    uint64_t left = count < 64 ? holes : 0;
    for (; left && count; count--)
        left &= left - 1;
    holes &= ~left;
    give_handles(manager, block, holes, out);
    weft_column_insert_all(manager, WEFT_ENTITIES, block, holes);
    for (const WeftComponentId *id = info->columns; id < info->columns + info->column_count; id++) {
        weft_column_insert_all(manager, *id, block, holes);
        if (manager->schema->columns[*id].size)
            copy_values(weft_cell(manager, *id, block)->chunk, slot % 64, holes,
                        manager->schema->columns[*id].size);
    }
    if (!left)
        weft_block_set_remove(&manager->open[manager->block_types[block]], block);
    return weft_bit_count(holes);
}

size_t weft_spawn_many(WeftManager *manager, WeftTypeId type, const void *values, size_t count,
                       WeftEntity *out)
{
    size_t made = 0;
    for (WeftEntity entity; count;) {
        size_t room = room_for(manager, &manager->schema->types[type], count--);
        if (!weft_try_spawn(manager, type, values, &entity))
            break;
        if (entity != WEFT_NO_ENTITY && out)
            out[made] = entity;
        made += entity != WEFT_NO_ENTITY;
        if (room > 1) {
            size_t copies = copy_entity(manager, type, weft_slot(entity), room - 1, out ? out + made : NULL);
            made += copies;
            count -= copies;
        }
    }
    return made;
}
