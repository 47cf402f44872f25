/* An entity as a line of text. */
#include "value/print.h"

#include <weft/internal/modules/relations.h>

size_t weft_entity_format(const WeftManager *manager, WeftEntity entity, char *text, size_t size)
{
    WeftText out = {text, size, 0};
    weft_print_entity(&out, entity);
    if (entity != WEFT_NO_ENTITY && !weft_alive(manager, entity))
        weft_print(&out, " (dead)");
    for (WeftComponentId id = 1; weft_component_kind(manager, id); id++) {
        const WeftColumnInfo *info = &manager->schema->columns[id];
        if (!weft_readable(manager, id, entity))
            continue;
        weft_print(&out, " %s", info->name);
        if (info->kind == WEFT_COLUMN_RELATION) {
            weft_print(&out, "(");
            weft_print_entity(&out, weft_get_target(manager, id, entity));
            weft_print(&out, ")");
        } else if (info->type) {
            weft_print_struct(&out, info->type, weft_value(manager, id, weft_slot(entity), info->size));
        }
    }
    return out.length;
}
