/* Tracking: it gives a world its stamps, and sets those that are no business of the storage's or of a loop's.
 */
#include "base/error.h"
#include "schedule/system.h"
#include "state/compact/compact.h"
#include "world/module.h"

#include <weft/internal/modules/tracking.h>
#include <weft/internal/walk.h>

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    const WeftSchema *schema = manager->schema;
    if (!WEFT_GROW(manager, manager->stamping.singletons, schema->singleton_count))
        return false;
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        WeftColumn *column = weft_column(manager, id);
        if (!weft_stamps_grow(manager, &column->stamps, column->length))
            return false;
        column->stamped = true;
        if (schema->columns[id].tracked && weft_column_is_public(schema, id))
            weft_module_follow(manager, WEFT_MODULE_TRACKING, id);
        /* This and the next close the short cuts that do not stamp: by id, and of a destroy. */
        column->small_size = 0;
    }
    manager->handled_columns |= weft_bit(WEFT_ENTITIES);
    manager->stamping.now = 1;
    weft_stamp_everything(manager);
    return true;
}

static void clear(WeftManager *manager, bool keep_local)
{
    (void)keep_local;
    weft_stamp_everything(manager);
}

static void recover(WeftManager *manager)
{
    manager->stamping.open = NULL;
    weft_stamp_everything(manager);
}

static void member_changed(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    if (weft_holds(manager, id, slot))
        weft_stamp_exposed(manager, id, slot);
}

/* NULL for a system that was made at run time, which has no row. */
static const WeftWriterInfo *writer_info(const WeftManager *manager, WeftSystemId id)
{
    const WeftWriterInfo *table = manager->schema->modules[WEFT_MODULE_TRACKING].table;
    return id < manager->schema->system_count ? &table[id] : NULL;
}

static void expose_columns(WeftManager *manager, const WeftWrites *writes)
{
    for (uint32_t i = 0; i < writes->column_count; i++)
        weft_column(manager, writes->columns[i])->stamps.exposed = manager->stamping.now;
}

static bool begin_turn(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    const WeftWriterInfo *info = writer_info(manager, run->system);
    if (info && !manager->systems[run->system].info->runner) {
        manager->stamping.open = &info->writes;
        manager->stamping.open_block = WEFT_NO_BLOCK;
        manager->stamping.count++;
        expose_columns(manager, &info->writes);
    }
    return true;
}

static void stamp_after_threads(WeftManager *manager, const WeftWriterInfo *info, const WeftQuery *query)
{
    const WeftComponentId *end = info->writes.columns + info->writes.column_count;
    for (WeftBlocks some = weft_query_blocks(manager, query, 0, UINT32_MAX); some.bits;
         some = weft_query_blocks(manager, query, some.base + 64, UINT32_MAX)) {
        for (const WeftComponentId *id = info->writes.columns; id < end; id++) {
            WeftColumn *column = weft_column(manager, *id);
            uint64_t blocks = some.base < column->length ? some.bits & column->summary[some.base / 64] : 0;
            if (blocks)
                weft_stamps_mark_word(&column->stamps, manager->stamping.now, some.base / 64, blocks);
            for (; blocks && !info->stamps_cells; blocks &= blocks - 1) {
                uint32_t block = some.base + weft_lowest_bit(blocks);
                weft_stamp_row_in_parallel(manager, *id, block, weft_query_mask(manager, query, block));
            }
        }
    }
    expose_columns(manager, &info->writes);
    manager->stamping.count++;
}

static void end_turn(WeftManager *manager, WeftSystemId id)
{
    const WeftWriterInfo *info = writer_info(manager, id);
    manager->stamping.open = NULL;
    if (info && info->writes.column_count && manager->systems[id].info->runner)
        stamp_after_threads(manager, info, &manager->schema->systems[id].query);
}

const WeftModuleOps weft_tracking_module = {
    .data_size = sizeof(WeftModule),
    .create = create,
    .clear = clear,
    .recover = recover,
    .member_changed = member_changed,
    .begin_turn = begin_turn,
    .end_turn = end_turn,
};

static void after_compaction(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    weft_stamp_everything(manager);
}

const WeftCompactor weft_tracking_compactor = {.finish = after_compaction};

/* A reader that finds a cell written must have found its word and its column so. */
static bool stamps_agree(const WeftManager *manager, const WeftColumn *column)
{
    const WeftStamps *stamps = &column->stamps;
    bool ok = column->stamped && stamps->latest <= manager->stamping.now &&
              WEFT_HOLDS(stamps->cells, column->length) &&
              WEFT_HOLDS(stamps->words, weft_words_for(column->length));
    for (uint32_t block = 0; ok && block < column->length; block++) {
        WeftTime time = stamps->cells[block].latest;
        ok = time <= manager->stamping.everything ||
             (stamps->cells[block].before < time && time <= stamps->latest &&
              (weft_stamps_blocks(stamps, block / 64, time - 1) & weft_bit(block)));
    }
    return ok;
}

bool weft_tracking_validate(const WeftManager *manager)
{
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        if (!WEFT_CHECK(manager, stamps_agree(manager, weft_view(manager, id)), "the stamps of %s are wrong",
                        manager->schema->columns[id].name))
            return false;
    }
    return true;
}
