#include "base/error.h"
#include "modules/changes/changes.h"

bool weft_changes_validate(const WeftManager *manager)
{
    const WeftChangesTable *table = weft_changes_table(manager);
    for (const WeftSeenInfo *info = table->seen; info < table->seen + table->count; info++) {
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
