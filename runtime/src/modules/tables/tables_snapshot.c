/* A snapshot holds ids, and points to the keys that they then had. A world whose rows have other ids
 * renumbers all that it has restored. */
#include "base/error.h"
#include "modules/copies/away.h"
#include "modules/events/events.h"
#include "modules/links/any_link.h"
#include "modules/tables/tables.h"
#include "modules/timers/timers.h"
#include "state/snapshot/image.h"

/* In one allocation, and without what only a world's latest keys have. */
static WeftRowKeys *copy_keys(WeftMemory *memory, const WeftRowKeys *keys)
{
    size_t pointers = 0;
    size_t text_size = 7;
    for (const WeftTableKeys *table = keys->tables; table < keys->tables + keys->table_count; table++) {
        pointers += (size_t)table->count + 1;
        for (WeftRowId id = 0; id <= table->count; id++)
            text_size += weft_key_length(table->of[id]) + 2;
    }
    size_t head = weft_row_keys_size(keys->table_count);
    WeftRowKeys *copy = weft_allocate_zeroed(memory, head + pointers * sizeof(char *) + text_size, 0);
    if (!copy)
        return NULL;
    copy->numbering = keys->numbering;
    copy->table_count = keys->table_count;
    const char **of = (const char **)(copy->tables + keys->table_count);
    char *text = (char *)(of + pointers);
    for (uint32_t i = 0; i < keys->table_count; i++) {
        copy->tables[i] = (WeftTableKeys){.of = of, .count = keys->tables[i].count};
        for (WeftRowId id = 0; id <= keys->tables[i].count; id++) {
            const char *key = keys->tables[i].of[id];
            *of++ = (char *)memcpy(text, key - 1, weft_key_length(key) + 1) + 1;
            text += weft_key_length(key) + 2;
        }
    }
    return copy;
}

/* Another world's keys may go before the snapshot does, so those are copied. */
static bool keep_keys(const WeftManager *manager, WeftSnapshot *snapshot, WeftKeptKeys *kept)
{
    if (snapshot->memory == manager->memory || snapshot->shares_ids) {
        *kept = (WeftKeptKeys){snapshot->shares_ids ? NULL : manager->row_keys, NULL};
        return true;
    }
    WeftRowKeys *copy = snapshot->keys.copy;
    if (!copy || !weft_same_numbering(copy, manager->row_keys))
        copy = copy_keys(snapshot->memory, manager->row_keys);
    *kept = (WeftKeptKeys){copy, copy};
    return copy != NULL;
}

typedef struct Translation {
    const WeftRowKeys *from;
    const WeftRowKeys *to;
} Translation;

static WeftRowId translate_id(void *context, WeftTableId table, WeftRowId id)
{
    const Translation *translation = context;
    const char *key = weft_key_of(&translation->from->tables[table - 1], id);
    return weft_row_with_key(&translation->to->tables[table - 1], key, weft_key_length(key));
}

/* Within one world, ids stay. */
static bool admit_keys(WeftManager *manager, const WeftSnapshot *snapshot, bool *must_renumber)
{
    Translation translation = {snapshot->keys.all, manager->row_keys};
    if ((snapshot->memory == manager->memory && !snapshot->keys.copy) ||
        weft_same_numbering(translation.from, translation.to))
        return true;
    for (WeftTableId table = 1; table <= translation.from->table_count; table++) {
        const WeftTableKeys *keys = &translation.from->tables[table - 1];
        for (WeftRowId id = 1; id <= keys->count; id++) {
            WeftRowId now = translate_id(&translation, table, id);
            if (!now)
                return weft_fail(
                    manager, WEFT_ERROR_SCHEMA,
                    "cannot restore a snapshot of a world that had '%s' in %s, as this one has no "
                    "such row; load the same tables first",
                    keys->of[id], weft_table_type(manager, table)->name);
            *must_renumber |= now != id;
        }
    }
    return true;
}

static void translate_value(Translation *translation, const WeftType *type, void *value)
{
    if (type)
        weft_value_renumber(type, value, translate_id, translation);
}

static void translate_member(WeftManager *manager, Translation *translation, WeftComponentId id,
                             uint32_t slot)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    if (!weft_has_many_targets(manager->schema, id)) {
        translate_value(translation, info->type, weft_value(manager, id, slot, info->size));
        return;
    }
    WEFT_EACH_ANY_LINK (link, manager, id, WEFT_SOURCE, weft_handle(manager, slot)) {
        if (!weft_link_data_is_shared(manager->schema, id) ||
            link.ends[WEFT_SOURCE] <= link.ends[WEFT_TARGET])
            translate_value(translation, weft_link_data_type(manager->schema, id), link.data);
    }
}

static void translate_columns(WeftManager *manager, Translation *translation)
{
    const WeftSchema *schema = manager->schema;
    for (WeftComponentId id = 1; id < schema->column_count; id++) {
        const WeftColumn *column = weft_view(manager, id);
        const WeftType *type =
            weft_has_many_targets(schema, id) ? weft_link_data_type(schema, id) : schema->columns[id].type;
        if (schema->columns[id].local || !type || !weft_type_has_references(type))
            continue;
        WEFT_EACH_BLOCK (block, column->summary, column->length) {
            for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1)
                translate_member(manager, translation, id, block * 64 + weft_lowest_bit(mask));
        }
    }
}

static void translate_events(WeftManager *manager, Translation *translation)
{
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        const WeftEventInfo *info = weft_event_info(manager->schema, event);
        if (info->local)
            continue;
        for (size_t index = 0; index < weft_event_queue(manager, event)->count; index++)
            translate_value(translation, info->type,
                            weft_event_record(manager, event, index) + weft_event_header_words(info));
        WEFT_EACH_INBOX (inbox, manager, event) {
            for (size_t index = inbox->first; index < inbox->end && !weft_inbox_is_local(manager, inbox);
                 index++)
                translate_value(translation, info->type, inbox->values + index * info->type->size);
        }
    }
}

static void translate_timers(WeftManager *manager, Translation *translation)
{
    WEFT_EACH_TIMED(timed, manager)
    {
        const WeftType *type = weft_timed_type(manager->schema, &timed->info);
        if (!type || weft_timer_clock_is_local(manager, timed->clock))
            continue;
        WEFT_EACH_TIMER(walk, manager, timed)
        translate_value(translation, type, weft_timer_record_to_write(&timed->pool, walk.slot) + 1);
    }
}

static void renumber_state(WeftManager *manager, const WeftSnapshot *snapshot)
{
    const WeftSchema *schema = manager->schema;
    Translation translation = {snapshot->keys.all, manager->row_keys};
    translate_columns(manager, &translation);
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (!schema->singletons[id].local)
            translate_value(&translation, schema->singletons[id].type, manager->singletons[id]);
    }
    translate_events(manager, &translation);
    if (weft_timers(manager))
        translate_timers(manager, &translation);
    for (size_t i = 0; weft_away(manager) && i < weft_away(manager)->waiting.count; i++) {
        WeftHeldLink *link = weft_held_link(&weft_away(manager)->waiting, i);
        translate_value(&translation, weft_link_data_type(schema, (WeftComponentId)link->column), link + 1);
    }
}

static const WeftKeyKeeper keeper = {keep_keys, admit_keys, renumber_state};

const WeftSnapshotter weft_tables_snapshotter = {.keys = &keeper};
