/* Finding the slots that have been written since the last step: by stamps, or else against a copy. */
#include "modules/replication/server.h"
#include "value/list.h"

#include <weft/internal/modules/links.h>
#include <weft/internal/stamps.h>

bool weft_writes_follow(WeftServer *server, WeftComponentId column)
{
    WeftSurvey *survey = &server->survey;
    for (uint32_t i = 0; i < survey->shadow_count; i++) {
        if (survey->shadows[i].column == column)
            return true;
    }
    if (!WEFT_PARTS_GROW(&server->parts, survey->shadows, survey->shadow_count + 1))
        return false;
    survey->shadows[survey->shadow_count++].column = column;
    return true;
}

WEFT_INLINE uint64_t refresh_values(unsigned char *kept, const unsigned char *values, uint64_t slots,
                                    size_t size)
{
    uint64_t written = 0;
    if (slots == UINT64_MAX && memcmp(kept, values, 64 * size) == 0)
        return 0;
    for (; slots; slots &= slots - 1) {
        size_t index = weft_lowest_bit(slots);
        written |= (uint64_t)(memcmp(kept + index * size, values + index * size, size) != 0) << index;
        memcpy(kept + index * size, values + index * size, size);
    }
    return written;
}

/* The members of a column whose values cannot be compared where they lie always count as written. */
static bool compare_with_shadow(WeftServer *server, WeftShadow *shadow, bool is_opaque)
{
    const WeftManager *manager = server->session.manager;
    const WeftColumn *column = weft_view(manager, shadow->column);
    size_t size = is_opaque ? 0 : manager->schema->columns[shadow->column].size;
    if (!WEFT_PARTS_GROW(&server->parts, shadow->masks, server->survey.blocks) ||
        !weft_grow(server->parts.memory, &shadow->values, column->length * size, 64, false))
        return false;
    for (uint32_t block = 0; block < server->survey.blocks; block++) {
        uint64_t mask = weft_mask(manager, shadow->column, block);
        uint64_t written = is_opaque ? mask | shadow->masks[block] : mask ^ shadow->masks[block];
        shadow->masks[block] = mask;
        if (mask && size) {
            unsigned char *kept = shadow->values + (size_t)block * 64 * size;
            const unsigned char *values = column->cells[block].chunk;
            written |=
                size == 8 ? refresh_values(kept, values, mask, 8) : refresh_values(kept, values, mask, size);
        }
        server->survey.written[block] |= written;
    }
    return true;
}

bool weft_writes_find(WeftServer *server)
{
    WeftManager *manager = server->session.manager;
    WeftSurvey *survey = &server->survey;
    bool has_stamps = weft_has_stamps(manager);
    bool is_current = survey->is_current && !(has_stamps && weft_everything_written(manager, survey->seen));
    memset(survey->written, is_current ? 0 : 0xFF, survey->blocks * sizeof *survey->written);
    for (WeftShadow *shadow = survey->shadows; shadow < survey->shadows + survey->shadow_count; shadow++) {
        WeftComponentId id = shadow->column;
        const WeftColumnInfo *info = &manager->schema->columns[id];
        bool has_links = info->kind == WEFT_COLUMN_MANY;
        if (id == WEFT_ENTITIES ? !has_stamps : has_links || !weft_column_is_tracked(manager, id)) {
            bool is_opaque = has_links || weft_item_type(info->type) || WEFT_IS_BOXED(info->size);
            if (!compare_with_shadow(server, shadow, is_opaque))
                return false;
        } else if (is_current) {
            for (WeftWritten each = weft_written(id, survey->seen); weft_written_next(manager, &each);)
                survey->written[each.block] |= each.mask;
        }
    }
    for (uint32_t i = 0; i < weft_singleton_ghosts(&server->parts); i++) {
        uint32_t id = server->parts.all[server->parts.first_singleton + i].singleton;
        survey->singletons_written[i] = !is_current || weft_singleton_written(manager, id, survey->seen);
    }
    survey->seen = has_stamps ? weft_look(manager) : 0;
    return true;
}
