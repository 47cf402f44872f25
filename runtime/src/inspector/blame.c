/* Seeing who changes what. A parallel system can write only what it declares, so only that is compared after
 * it. After any other code, all is. */
#include "inspector/state.h"
#include "modules/links/links.h"
#include "modules/threads/wave.h"
#include "schedule/system.h"

/* Manual phases may run for ever while the game is paused. Later changes then count as one from outside. */
enum { MOST_PAUSED_BYTES = 4 << 20 };

static uint32_t count_parts(const WeftSchema *schema)
{
    return schema->column_count + schema->singleton_count;
}

void weft_blame_free(WeftBlame *blame)
{
    weft_mirror_free(&blame->shadow);
    *blame = (WeftBlame){0};
}

bool weft_blame_start(WeftInspector *inspector)
{
    WeftBlame *blame = &inspector->blame;
    const WeftManager *manager = inspector->manager;
    if (!weft_mirror_init(&blame->shadow, manager, inspector->tables.snapshotters) ||
        !WEFT_GROW(blame->shadow.world, blame->looked, count_parts(manager->schema) + 1)) {
        weft_blame_free(blame);
        return false;
    }
    blame->delta = blame->scratch.bytes = (WeftOut){.memory = blame->shadow.world->memory, .unlimited = true};
    blame->compacted_at = manager->history.compacted_at;
    blame->is_new = true;
    return true;
}

void weft_blame_forget_stamps(WeftBlame *blame)
{
    if (blame->looked)
        memset(blame->looked, 0, weft_allocated_size(blame->looked));
}

/* Returns when the part was last compared, if the stamps tell of all since; else 0. */
static WeftTime renew(WeftInspector *inspector, uint32_t part, WeftTime now)
{
    WeftTime since = inspector->blame.looked[part];
    inspector->blame.looked[part] = now;
    return weft_everything_written(inspector->manager, since) ? 0 : since;
}

/* A part is a column, or a singleton after those. */
static void compare_part(WeftInspector *inspector, uint32_t part, WeftTime now)
{
    const WeftManager *manager = inspector->manager;
    WeftDelta delta = {&inspector->blame.shadow, &inspector->blame.delta, false};
    if (part < manager->schema->column_count)
        weft_delta_column(&delta, manager, part, renew(inspector, part, now));
    else
        weft_delta_singleton(&delta, manager, part - manager->schema->column_count,
                             renew(inspector, part, now));
}

/* Hidden columns are in no entity's history, so they can wait for the frame's end. */
static bool is_shown(const WeftSchema *schema, uint32_t part)
{
    return part == WEFT_ENTITIES || part >= schema->column_count || weft_column_is_public(schema, part);
}

/* Handles and tags change by edits alone, as nobody has a pointer to them. */
static bool needs_an_edit(const WeftSchema *schema, uint32_t part)
{
    return part == WEFT_ENTITIES || (part < schema->column_count && !schema->columns[part].size &&
                                     schema->columns[part].kind != WEFT_COLUMN_MANY);
}

static void compare_shown(WeftInspector *inspector, WeftTime now)
{
    WeftBlame *blame = &inspector->blame;
    const WeftSchema *schema = inspector->manager->schema;
    bool is_edited = blame->is_new || blame->edits != inspector->manager->edits;
    blame->edits = inspector->manager->edits;
    for (uint32_t part = 0; part < count_parts(schema); part++) {
        if (!is_shown(schema, part) || (!is_edited && needs_an_edit(schema, part)))
            continue;
        compare_part(inspector, part, now);
        if (part < schema->column_count && schema->columns[part].kind == WEFT_COLUMN_MANY)
            compare_part(inspector, weft_links_info(schema, part)->lists[WEFT_SOURCE], now);
    }
    blame->settled = true;
}

static WeftTime look_now(WeftManager *manager)
{
    return weft_has_stamps(manager) ? weft_look(manager) : 0;
}

/* With `declared`, compares only what that system may write. */
static void look(WeftInspector *inspector, WeftCause cause, WeftSystemId system,
                 const WeftParallelInfo *declared)
{
    WeftBlame *blame = &inspector->blame;
    WeftOut *out = &blame->delta;
    if (!blame->shadow.world || out->failed)
        return;
    if (cause == WEFT_CAUSE_OUTSIDE && blame->compacted_at != inspector->manager->history.compacted_at)
        cause = WEFT_CAUSE_COMPACTION;
    blame->compacted_at = inspector->manager->history.compacted_at;
    size_t start = out->size;
    const char *name = system ? weft_system_name(inspector->manager, system) : NULL;
    weft_out_number(out, WEFT_DELTA_CAUSE, 1);
    weft_out_number(out, blame->rolled_back ? WEFT_CAUSE_ROLLBACK : cause, 1);
    weft_out_text(out, name && !blame->rolled_back ? name : "");
    size_t empty = out->size;
    WeftTime now = look_now(inspector->manager);
    if (!declared || blame->rolled_back)
        compare_shown(inspector, now);
    for (uint32_t i = 0; declared && i < declared->write_count; i++)
        compare_part(inspector, declared->uses[i], now);
    blame->rolled_back = false;
    if (out->size == empty && !out->failed)
        weft_out_cut(out, start);
}

void weft_blame_look(WeftInspector *inspector, WeftCause cause)
{
    look(inspector, cause, WEFT_NO_SYSTEM, NULL);
}

void weft_blame_end_frame(WeftInspector *inspector)
{
    WeftBlame *blame = &inspector->blame;
    WeftManager *manager = inspector->manager;
    if (!blame->settled || blame->is_new)
        weft_blame_look(inspector, WEFT_CAUSE_OUTSIDE);
    WeftTime now = look_now(manager);
    for (uint32_t part = 0; part < manager->schema->column_count; part++) {
        if (!is_shown(manager->schema, part))
            compare_part(inspector, part, now);
    }
    weft_delta_sections(&(WeftDelta){&blame->shadow, &blame->delta, false}, manager,
                        inspector->tables.snapshotters, &blame->scratch,
                        renew(inspector, count_parts(manager->schema), now));
}

/* The hooks. What a rollback runs again is one change, as the frames were recorded when they first ran. */

/* NULL if there is to be no look. */
static WeftInspector *watcher(const WeftManager *manager)
{
    WeftInspector *inspector = weft_inspector(manager);
    inspector->blame.rolled_back |= manager->repeating;
    bool is_full =
        !inspector->update_start_ns && inspector->paused && inspector->blame.delta.size > MOST_PAUSED_BYTES;
    bool looks = !manager->repeating && !inspector->recording.shown && !is_full;
    inspector->blame.settled &= looks;
    return looks ? inspector : NULL;
}

/* It comes after the commands that the game has submitted. */
static bool begin_update(WeftManager *manager)
{
    if (watcher(manager))
        weft_blame_look(weft_inspector(manager), WEFT_CAUSE_OUTSIDE);
    return true;
}

/* It comes after the timers that are due. */
static bool begin_phase(WeftManager *manager, WeftPhaseId phase, double seconds)
{
    WeftInspector *inspector = watcher(manager);
    (void)phase, (void)seconds;
    if (inspector && !inspector->update_start_ns)
        weft_blame_look(inspector, WEFT_CAUSE_OUTSIDE);
    else if (inspector && manager->modules[WEFT_MODULE_TIMERS])
        weft_blame_look(inspector, WEFT_CAUSE_TIMER);
    return true;
}

/* A system that the game runs by itself has no phase to begin. */
static void look_before(WeftManager *manager)
{
    if (watcher(manager) && manager->replaced_system != WEFT_NO_SYSTEM)
        weft_blame_look(weft_inspector(manager), WEFT_CAUSE_OUTSIDE);
}

static bool begin_turn(const WeftRun *run)
{
    look_before(run->manager);
    weft_inspector(run->manager)->blame.has_visited = false;
    return true;
}

size_t weft_blame_around_work(WeftWork *work)
{
    WeftManager *manager = work->run->manager;
    bool is_ordinary = manager->systems[work->run->system].info->runner == WEFT_NO_MODULE;
    size_t visits = weft_work_do(work);
    if (is_ordinary && visits)
        weft_inspector(manager)->blame.has_visited = true;
    return visits;
}

/* The turns of a wave end after all have run, but no two of them write the same thing. */
static void end_turn(WeftManager *manager, WeftSystemId id)
{
    WeftInspector *inspector = watcher(manager);
    if (inspector && manager->systems[id].info->runner == WEFT_MODULE_THREADS)
        look(inspector, WEFT_CAUSE_SYSTEM, id, weft_parallel_info(manager, id));
    else if (inspector && (inspector->blame.has_visited || id >= manager->schema->system_count))
        look(inspector, WEFT_CAUSE_SYSTEM, id, NULL);
}

void weft_blame_around_deed(WeftManager *manager, WeftSystemId id, bool done)
{
    if (!done)
        look_before(manager);
    else if (watcher(manager))
        look(weft_inspector(manager), WEFT_CAUSE_DEED, id, NULL);
}

void weft_blame_add_hooks(WeftModuleOps *ops)
{
    ops->begin_update = begin_update;
    ops->begin_phase = begin_phase;
    ops->begin_turn = begin_turn;
    ops->end_turn = end_turn;
}
