/* What a debugger calls. Both are in one file, so that keeping one keeps the other. */
#include <weft/internal/access.h>

WeftEntity weft_entity_by_number(const WeftManager *manager, uint64_t number)
{
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
        const WeftCell *cell = weft_cell(manager, WEFT_ENTITIES, block);
        for (uint64_t mask = cell->mask; mask; mask &= mask - 1) {
            WeftEntity entity = ((const WeftEntity *)cell->chunk)[weft_lowest_bit(mask)];
            if (entity >> WEFT_SLOT_BITS == number)
                return entity;
        }
    }
    return WEFT_NO_ENTITY;
}

const char *weft_debug_entity(const void *world, uint64_t entity)
{
    static char text[16384];
    WeftEntity found = weft_alive(world, entity) ? entity : weft_entity_by_number(world, entity);
    /* No handle is as small as a slot. */
    WeftEntity dead = entity < WEFT_MAX_SLOTS ? entity << WEFT_SLOT_BITS : entity;
    weft_entity_format(world, found ? found : dead, text, sizeof text);
    return text;
}
