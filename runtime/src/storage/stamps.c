/* The parts of stamps that are not inline. */
#include "base/memory.h"
#include "storage/column.h"

bool weft_stamps_grow(WeftManager *manager, WeftStamps *stamps, uint32_t blocks)
{
    return WEFT_GROW(manager, stamps->cells, blocks) &&
           WEFT_GROW(manager, stamps->words, weft_words_for(blocks));
}

void weft_stamps_release(WeftMemory *memory, const WeftStamps *stamps)
{
    weft_release(memory, stamps->cells);
    weft_release(memory, stamps->words);
}

void weft_column_stamp_now(WeftManager *manager, WeftComponentId id, uint32_t block, uint64_t mask)
{
    weft_stamp_mask(manager, id, block, mask);
}

/* A body that looks may write through its row both before and afterwards. */
WeftTime weft_look(WeftManager *manager)
{
    WeftStamping *stamping = &manager->stamping;
    const WeftWrites *open = stamping->open;
    for (uint32_t i = 0; open && i < open->singleton_count; i++)
        weft_stamp_singleton(manager, open->singletons[i]);
    WeftTime time = stamping->now++;
    for (uint32_t i = 0; open && i < open->column_count; i++) {
        WeftColumn *column = weft_column(manager, open->columns[i]);
        column->stamps.exposed = stamping->now;
        if (stamping->open_block < column->length)
            weft_stamp_mask(manager, open->columns[i], (uint32_t)stamping->open_block, UINT64_MAX);
    }
    return time;
}
