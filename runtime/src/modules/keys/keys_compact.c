#include "modules/keys/keys.h"
#include "state/compact/compact.h"

/* If there is no memory for a smaller table, the old one serves. */
static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    for (uint32_t index = 0; !weft_reserves_capacity(manager) && index < weft_key_index_count(manager);
         index++) {
        WeftKeyTable *table = &weft_keys(manager)->tables[index];
        uint32_t needed = weft_view(manager, weft_key_index(manager, index)->keys)->count + 1;
        if (needed < table->capacity / 2) {
            weft_key_table_empty(table);
            weft_key_table_resize(manager->memory, table, needed);
        }
    }
    weft_keys_rebuild(manager);
}

const WeftCompactor weft_keys_compactor = {.finish = finish};
