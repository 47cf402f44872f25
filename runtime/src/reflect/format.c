/* An entity as a line of text. */
#include "modules/links/links.h"
#include "value/print.h"

#include <weft/internal/modules/relations.h>

static void print_link(WeftText *out, const char *name, WeftEntity target)
{
    weft_print(out, " %s(", name);
    weft_print_entity(out, target);
    weft_print(out, ")");
}

static void print_links(WeftText *out, const WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    const WeftLinkStore *store = weft_link_store(manager, info);
    WEFT_EACH_LINK (number, manager, info, WEFT_SOURCE, slot) {
        print_link(out, manager->schema->columns[id].name,
                   weft_handle(manager, weft_link_at(store, number)->slots[WEFT_TARGET]));
        if (info->type)
            weft_print_struct(out, info->type, weft_link_data(store, number));
    }
}

size_t weft_entity_format(const WeftManager *manager, WeftEntity entity, char *text, size_t size)
{
    WeftText out = {text, size, 0};
    weft_print_entity(&out, entity);
    if (entity != WEFT_NO_ENTITY && !weft_alive(manager, entity))
        weft_print(&out, " (dead)");
    for (WeftComponentId id = 1; weft_component_kind(manager, id); id++) {
        const WeftColumnInfo *info = &manager->schema->columns[id];
        if (!weft_readable(manager, id, entity) || info->derived)
            continue;
        if (info->kind == WEFT_COLUMN_RELATION)
            print_link(&out, info->name, weft_get_target(manager, id, entity));
        else if (info->kind == WEFT_COLUMN_MANY)
            print_links(&out, manager, id, weft_slot(entity));
        else
            weft_print(&out, " %s", info->name);
        if (info->type)
            weft_print_struct(&out, info->type, weft_value(manager, id, weft_slot(entity), info->size));
    }
    return out.length;
}
