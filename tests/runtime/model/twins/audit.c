/* Holds the stamps to their promise, with a copy of every column: also of those that no reader looks at. */
#include "twins.h"

#include <weft/internal/stamps.h>

enum { MOST_COLUMNS = 64, MOST_BLOCKS = 96, MOST_SINGLETONS = 4 };

typedef struct Copy {
    uint64_t mask;
    uint64_t digests[64];
} Copy;

static Copy copies[MOST_COLUMNS][MOST_BLOCKS];
static uint64_t singletons[MOST_SINGLETONS];
static const WeftManager *audited;
static WeftTime since;

static uint64_t digest_of(const WeftType *type, const void *value, size_t size)
{
    if (type && type->fields->kind == WEFT_KIND_LIST) {
        size = ((const WeftList *)value)->count * type->fields->type->size;
        value = ((const WeftList *)value)->items;
    }
    uint64_t digest = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)value + at, size - at < 8 ? size - at : 8);
        digest = (digest ^ word ^ digest >> 31) * 0x9E3779B97F4A7C15U;
    }
    return digest;
}

/* Returns the slots that differ. */
static uint64_t copy_again(const WeftManager *manager, WeftComponentId id, uint32_t block)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    Copy *copy = &copies[id][block];
    uint64_t differing = copy->mask ^ weft_mask(manager, id, block);
    copy->mask ^= differing;
    for (uint64_t mask = info->tracked ? copy->mask : 0; mask; mask &= mask - 1) {
        uint32_t index = weft_lowest_bit(mask);
        uint64_t digest =
            digest_of(info->type, weft_value(manager, id, block * 64 + index, info->size), info->size);
        differing |= (uint64_t)(digest != copy->digests[index]) << index;
        copy->digests[index] = digest;
    }
    return differing;
}

void audit_stamps(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    assert_true(schema->column_count <= MOST_COLUMNS && schema->singleton_count <= MOST_SINGLETONS);
    bool checks = manager == audited && !weft_everything_written(manager, since);
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        uint64_t stamped[MOST_BLOCKS] = {0};
        for (WeftWritten each = weft_written(id, since); checks && weft_written_next(manager, &each);)
            stamped[each.block] = each.mask;
        for (uint32_t block = 0; block < MOST_BLOCKS; block++) {
            if ((copy_again(manager, id, block) & ~stamped[block]) && checks)
                fail_msg("column %u, %s, was written with no stamp", (unsigned)id, schema->columns[id].name);
        }
    }
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        const WeftType *type = schema->singletons[id].type;
        uint64_t digest = digest_of(type, manager->singletons[id], type->size);
        if (checks && digest != singletons[id] && !weft_singleton_written(manager, id, since))
            fail_msg("%s was written with no stamp", type->name);
        singletons[id] = digest;
    }
    audited = manager;
    since = weft_look(manager);
}

void forget_audit(void)
{
    audited = NULL;
}
