/* Loading singletons. */
#include "state/load/load.h"
#include "value/defaults.h"

void weft_load_reset_singletons(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (!schema->singletons[id].local)
            weft_reset_saved_fields(schema->singletons[id].type, manager->singletons[id]);
    }
}

static WeftDeclared singleton_at(const void *list, size_t id)
{
    const WeftSingletonInfo *info = (const WeftSingletonInfo *)list + id;
    return (WeftDeclared){info->type->name, info->former};
}

uint32_t weft_load_find_singleton(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    return weft_load_find_item(load, (WeftNames){schema->singletons, schema->singleton_count, singleton_at});
}

bool weft_load_singleton(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    uint32_t id = weft_load_find_singleton(load);
    if (!weft_load_type(load, true))
        return false;
    if (id == WEFT_NO_MATCH || schema->singletons[id].local)
        return (id != WEFT_NO_MATCH || load->node_count == 1 ||
                weft_load_may_drop_item(load, "a singleton")) &&
               weft_load_values(load, NULL, 1);
    WeftField field = weft_field_for(schema->singletons[id].type);
    return weft_load_claim(load, &load->targets[schema->column_count + id]) && weft_load_bind(load, &field) &&
           weft_load_values(load, load->filling ? load->manager->singletons[id] : NULL, 1);
}
