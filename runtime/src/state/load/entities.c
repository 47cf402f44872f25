/* Loading the entities, and what each holds. */
#include "base/hash_table.h"
#include "state/load/load.h"
#include "value/entity_type.h"
#include "value/fields.h"
#include "world/backlog.h"

/* Loading the entities: their slots, their handles and the blocks' types. */

static bool check_handles(WeftLoad *load)
{
    const unsigned char *next = load->handles;
    uint64_t issued = load->next_handle - WEFT_MAX_SLOTS;
    bool sound = true;
    for (uint32_t block = 0; block < load->blocks; block++) {
        uint64_t mask = weft_load_mask(load, block);
        if (mask)
            weft_extent_include(&load->targets[WEFT_ENTITIES].extent, block);
        for (; mask; mask &= mask - 1, next += 8) {
            WeftEntity handle = weft_little_get(next, 8);
            sound &= (weft_slot(handle) == block * 64 + weft_lowest_bit(mask)) &
                     (handle - WEFT_MAX_SLOTS < issued);
        }
    }
    return sound || weft_load_damaged(load, "a handle was never issued for its slot");
}

static uint64_t creation_at(const WeftLoad *load, size_t index)
{
    return weft_little_get(load->handles + index * 8, 8) >> WEFT_SLOT_BITS;
}

static uint64_t words_for_creations(const WeftLoad *load)
{
    return (load->next_handle >> WEFT_SLOT_BITS) / 32 + 1;
}

/* Scratch has a bit for each creation count. */
static bool repeats_by_bits(WeftLoad *load, size_t count)
{
    uint32_t *bits = load->scratch;
    for (size_t index = 0; index < count; index++) {
        uint64_t creation = creation_at(load, index);
        bits[creation / 32] |= (uint32_t)1 << creation % 32;
    }
    for (size_t word = 0; word < words_for_creations(load); word++)
        count -= weft_bit_count(bits[word]);
    return count != 0;
}

/* Scratch is a hash table of handles' places, counted from 1, with two entries for each. */
static bool repeats_by_table(WeftLoad *load, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        uint64_t creation = creation_at(load, index);
        uint32_t *entry;
        WEFT_FIND_ENTRY(entry, load->scratch, 2 * count, weft_mix(creation ^ (uintptr_t)load->scratch),
                        creation_at(load, *entry - 1) == creation);
        if (*entry)
            return true;
        *entry = (uint32_t)index + 1;
    }
    return false;
}

/* A creation count alone names an entity, in text and through a compaction. */
static bool check_creations(WeftLoad *load, size_t count)
{
    uint64_t words = words_for_creations(load);
    bool dense = words <= 2 * count;
    return weft_load_scratch(load, dense ? (size_t)words : 2 * count) &&
           (!(dense ? repeats_by_bits : repeats_by_table)(load, count) ||
            weft_load_damaged(load, "two entities have the same creation count"));
}

/* Makes scratch the number of handles before each block. */
bool weft_load_index_handles(WeftLoad *load)
{
    if (!weft_load_scratch(load, load->blocks))
        return false;
    for (uint32_t block = 1; block < load->blocks; block++)
        load->scratch[block] = load->scratch[block - 1] + weft_bit_count(weft_load_mask(load, block - 1));
    return true;
}

bool weft_load_has_entity(const WeftLoad *load, WeftEntity entity)
{
    uint32_t slot = weft_slot(entity);
    if (!weft_load_alive(load, slot))
        return false;
    size_t index =
        load->scratch[slot / 64] + weft_bit_count(weft_load_mask(load, slot / 64) & (weft_bit(slot) - 1));
    return weft_little_get(load->handles + index * 8, 8) == entity;
}

static void fill_handles(WeftLoad *load)
{
    WeftManager *manager = load->manager;
    const unsigned char *next = load->handles;
    manager->next_handle = load->next_handle;
    for (uint32_t block = 0; block < load->blocks; block++) {
        uint64_t mask = weft_load_mask(load, block);
        /* The save's own number for the type, until weft_load_block_types: it keeps a type's chunks together.
         */
        manager->block_types[block] = (WeftTypeId)weft_little_get(load->block_types + (size_t)block * 4, 4);
        WeftEntity *handles =
            mask ? (WeftEntity *)weft_overwrite_chunk(manager, WEFT_ENTITIES, block, mask) : NULL;
        for (; mask; mask &= mask - 1, next += 8) {
            handles[weft_lowest_bit(mask)] = weft_little_get(next, 8);
            if (manager->listener_count)
                weft_backlog_touch(&manager->backlog, block * 64 + weft_lowest_bit(mask), WEFT_NO_COLUMN);
        }
    }
}

static bool check_room(WeftLoad *load, uint64_t count)
{
    const WeftManager *manager = load->manager;
    if (count <= weft_view(manager, WEFT_ENTITIES)->limit && load->blocks <= manager->block_limit)
        return true;
    return weft_load_fail(
        load, WEFT_ERROR_CAPACITY,
        "the save's %lu entities, spread over %lu slots, need more than the capacity of %lu",
        (unsigned long)count, (unsigned long)load->blocks * 64, (unsigned long)manager->schema->capacity);
}

bool weft_load_entities(WeftLoad *load)
{
    load->item = "its entities";
    if (!weft_load_u64(load, &load->next_handle) || !weft_load_u32(load, &load->blocks, 4))
        return false;
    load->masks = weft_load_bytes(load, load->blocks, 8 + 4);
    if (!load->masks)
        return false;
    load->block_types = load->masks + (size_t)load->blocks * 8;
    uint64_t count = 0;
    for (uint32_t block = 0; block < load->blocks; block++)
        count += weft_bit_count(weft_load_mask(load, block));
    load->handles = weft_load_bytes(load, count, 8);
    if (!load->handles)
        return false;
    if (load->filling) {
        fill_handles(load);
        return true;
    }
    if (weft_slot(load->next_handle) || !load->next_handle || load->next_handle > WEFT_DEFERRED)
        return weft_load_damaged(load, "the next handle is impossible");
    if (load->blocks > WEFT_MAX_SLOTS / 64 || (load->blocks && !weft_load_mask(load, load->blocks - 1)))
        return weft_load_damaged(load, "the number of blocks is wrong");
    return check_handles(load) && check_room(load, count) && check_creations(load, (size_t)count) &&
           weft_load_list_moves(load);
}

bool weft_load_block_types(WeftLoad *load)
{
    load->item = "its entities";
    for (uint32_t block = 0; block < load->blocks; block++) {
        uint64_t type = weft_little_get(load->block_types + (size_t)block * 4, 4);
        if (type > load->type_count)
            return weft_load_damaged(load, "a block belongs to no entity type");
        if (load->filling)
            load->manager->block_types[block] = type ? load->types[type - 1] : 0;
    }
    return true;
}

/* Loading the members of a component, tag, group or entity type, and their values. */

/* The columns that a saved one may become. The core's kinds can turn into one another, and a module's cannot.
 */
static WeftDeclared core_column_at(const void *list, size_t id)
{
    const WeftColumnInfo *info = (const WeftColumnInfo *)list + id;
    return (WeftDeclared){info->kind == WEFT_COLUMN_HIDDEN || info->owner ? NULL : info->name, info->former};
}

static WeftDeclared owned_column_at(const void *list, size_t id)
{
    const WeftColumnInfo *info = (const WeftColumnInfo *)list + id;
    return (WeftDeclared){info->owner ? info->name : NULL, info->former};
}

WeftComponentId weft_load_find_column(WeftLoad *load, bool owned)
{
    const WeftSchema *schema = load->manager->schema;
    return weft_load_find_item(load, (WeftNames){schema->columns, weft_last_public_column(schema) + 1,
                                                 owned ? owned_column_at : core_column_at});
}

static WeftComponentId find_column(WeftLoad *load, uint32_t kind)
{
    WeftComponentId id = weft_load_find_column(load, kind > WEFT_COLUMN_TYPE);
    if (id == WEFT_NO_MATCH || kind <= WEFT_COLUMN_TYPE)
        return id;
    const WeftLoader *reader = weft_load_column_reader(load, load->manager->schema->columns[id].kind);
    return reader && (reader->column_kind == kind || reader->former_kind == kind) ? id : WEFT_NO_MATCH;
}

static bool note_type(WeftLoad *load, const WeftColumnInfo *info)
{
    if (!weft_load_grow(load, &load->types, (size_t)load->type_count + 1, sizeof *load->types))
        return false;
    load->types[load->type_count++] = info && info->kind == WEFT_COLUMN_TYPE ? info->index : 0;
    return true;
}

static bool note_typed(WeftLoad *load, WeftComponentId id, uint32_t block, uint64_t mask)
{
    if (!weft_load_grow(load, &load->first_typed, load->blocks, sizeof *load->first_typed) ||
        !weft_load_grow(load, &load->typed, (size_t)load->typed_count + 1, sizeof *load->typed))
        return false;
    WEFT_EACH_TYPE_IN (other, load, block) {
        if (other->mask & mask)
            return weft_load_refuse_item(
                load, WEFT_ERROR_SCHEMA,
                "an entity in the save is both %s and %s, which are entity types in the "
                "schema; it can have only one",
                load->targets[other->column].name, load->item);
    }
    load->typed[load->typed_count++] = (WeftTypeMembers){mask, id, load->first_typed[block]};
    load->first_typed[block] = load->typed_count;
    return true;
}

static bool count_members(WeftLoad *load, WeftComponentId id, uint32_t block, uint64_t mask, uint64_t held)
{
    const WeftColumnInfo *info = &load->manager->schema->columns[id];
    WeftLoadTarget *target = &load->targets[id];
    target->extent.blocks += !held;
    if (block >= target->extent.end)
        target->extent.end = block + 1;
    target->count += weft_bit_count(mask);
    if (target->count > weft_view(load->manager, id)->limit)
        return weft_load_refuse_item(load, WEFT_ERROR_CAPACITY,
                                     "the save holds more of %s than its capacity of %lu%s", info->name,
                                     (unsigned long)info->capacity,
                                     target->first_gain ? ", now that an entity type has gained it" : "");
    return info->kind != WEFT_COLUMN_TYPE || note_typed(load, id, block, mask);
}

static void fill_members(unsigned char *chunk, uint64_t mask, const void *value, size_t size)
{
    while (mask) {
        WeftSpan span = weft_array_take(&mask, size);
        weft_fill_defaults(weft_chunk_value(chunk, span.first, size), span.count, value, size);
    }
}

static void give_defaults(const WeftLoad *load, WeftComponentId id, uint32_t block, WeftCell cell)
{
    const WeftSchema *schema = load->manager->schema;
    const WeftType *type = schema->columns[id].type;
    WEFT_EACH_TYPE_IN (typed, load, block) {
        fill_members(cell.chunk, cell.mask & typed->mask,
                     weft_spawn_value(schema, schema->columns[typed->column].index, id), type->size);
        cell.mask &= ~typed->mask;
    }
    fill_members(cell.chunk, cell.mask, type->defaults, type->size);
}

static bool read_block(WeftLoad *load, WeftComponentId id, uint32_t block, uint64_t mask)
{
    if (id == WEFT_NO_MATCH || !load->filling)
        return (id == WEFT_NO_MATCH || count_members(load, id, block, mask, 0)) &&
               weft_load_values(load, NULL, weft_bit_count(mask));
    const WeftType *type = load->manager->schema->columns[id].type;
    unsigned char *chunk = weft_overwrite_chunk(load->manager, id, block, mask);
    if (!type)
        return weft_load_values(load, NULL, weft_bit_count(mask));
    if (!load->nodes[0].same_bytes)
        give_defaults(load, id, block, (WeftCell){mask, chunk});
    while (mask) {
        WeftSpan span = weft_array_take(&mask, type->size);
        weft_load_values(load, weft_chunk_value(chunk, span.first, type->size), span.count);
    }
    return true;
}

static bool tell_modules(WeftLoad *load, WeftComponentId id, uint32_t block, uint64_t mask)
{
    for (const WeftLoader *const *module = load->modules; weft_view(load->manager, id)->followers && *module;
         module++) {
        if ((*module)->members && !(*module)->members(load, id, block, mask))
            return false;
    }
    return true;
}

/* Adds members with their types' defaults. `held` are those that the save has given the block. */
static bool load_add_members(WeftLoad *load, WeftComponentId id, uint32_t block, uint64_t mask, uint64_t held)
{
    if (load->filling) {
        unsigned char *chunk = weft_overwrite_chunk(load->manager, id, block, mask | held);
        if (load->manager->schema->columns[id].type)
            give_defaults(load, id, block, (WeftCell){mask, chunk});
    }
    return (load->filling || count_members(load, id, block, mask, held)) &&
           tell_modules(load, id, block, mask);
}

/* Reads the start of a block of a column, which is not before `least`. */
static bool load_block(WeftLoad *load, uint32_t least, uint32_t *block, uint64_t *mask)
{
    if (!weft_load_u32(load, block, 4) || !weft_load_u64(load, mask))
        return false;
    if (*block < least || !*mask)
        return weft_load_damaged(load, "a block is empty or out of order");
    return !(*mask & ~weft_load_mask(load, *block)) || weft_load_damaged(load, "a member is not alive");
}

static bool read_blocks(WeftLoad *load, WeftComponentId id, uint32_t count)
{
    for (uint32_t least = 0, block; count; count--, least = block + 1) {
        uint64_t mask;
        if (!load_block(load, least, &block, &mask) || !read_block(load, id, block, mask) ||
            (id != WEFT_NO_MATCH && !tell_modules(load, id, block, mask)))
            return false;
    }
    return true;
}

static bool read_owned(WeftLoad *load, WeftComponentId id, uint32_t count)
{
    uint32_t kind = id == WEFT_NO_MATCH ? load->column_kind : load->manager->schema->columns[id].kind;
    if (id != WEFT_NO_MATCH || kind < WEFT_FIRST_DESCRIBED_KIND)
        return weft_load_column_reader(load, kind)->column(load, id, count);
    uint32_t entry_size;
    return weft_load_u32(load, &entry_size, 4) && weft_load_bytes(load, count, entry_size) &&
           weft_load_values(load, NULL, count);
}

static bool note_moves(WeftLoad *load, const unsigned char *start, bool is_gone)
{
    for (WeftMovedField *move = load->moves; move < load->moves + load->move_count; move++) {
        if (!weft_load_item_feeds(load, move, is_gone))
            continue;
        WeftLoadTarget target = {.name = move->item};
        if (!weft_load_claim(load, &target) ||
            !weft_load_grow(load, &load->move_masks, 2 * (size_t)load->blocks, sizeof *load->move_masks))
            return false;
        move->item = load->item;
        move->saved = start;
    }
    return true;
}

bool weft_load_column(WeftLoad *load)
{
    const unsigned char *start = load->next;
    uint32_t kind;
    uint32_t count;
    if (!weft_load_u32(load, &kind, 1))
        return false;
    const char *noun = weft_load_column_noun(load, kind);
    if (!noun)
        return weft_load_damaged(load, "a column is of an unknown kind");
    WeftComponentId id = find_column(load, kind);
    bool now_local = id != WEFT_NO_MATCH && load->manager->schema->columns[id].local;
    id = now_local ? WEFT_NO_MATCH : id;
    const WeftColumnInfo *info = id == WEFT_NO_MATCH ? NULL : &load->manager->schema->columns[id];
    if ((kind == WEFT_COLUMN_TYPE && !note_type(load, info)) ||
        !weft_load_type(load, kind == WEFT_COLUMN_COMPONENT || kind >= WEFT_FIRST_DESCRIBED_KIND) ||
        !weft_load_u32(load, &count, 4))
        return false;
    if (info && !load->filling && (count || !load->targets[id].saved))
        load->targets[id].saved = start;
    if (!count)
        return true;
    bool is_gone = !info && !now_local;
    bool ok = load->move_count && kind == WEFT_COLUMN_COMPONENT
                  ? weft_load_set_moved_aside(load, is_gone, noun) && note_moves(load, start, is_gone)
                  : !is_gone || weft_load_may_drop_item(load, noun);
    if (!ok || (info && !weft_load_claim(load, &load->targets[id])))
        return false;
    if (info && load->targets[id].name != load->item) {
        id = WEFT_NO_MATCH; /* another has taken its place */
        info = NULL;
    }
    load->column_kind = kind;
    if (kind > WEFT_COLUMN_TYPE)
        return read_owned(load, id, count);
    WeftField field = info && info->type ? weft_field_for(info->type) : (WeftField){.kind = WEFT_KIND_STRUCT};
    return (!info || weft_load_bind(load, &field)) && read_blocks(load, id, count);
}

/* Giving saved entities the components, tags and groups that their entity type has gained since the save. The
 * save says what each type had then, so what the game took off an entity stays off. No save holds what is
 * local, so what is `renewed` is always gained. */

/* The blocks of a column in the save, read once more for their masks. */
typedef struct SavedBlocks {
    uint32_t left;
    uint32_t block; /* the latest */
    uint64_t mask;  /* 0: none has been read */
} SavedBlocks;

static bool is_type(const WeftLoad *load, WeftComponentId id)
{
    return id != WEFT_NO_MATCH && load->manager->schema->columns[id].kind == WEFT_COLUMN_TYPE;
}

static bool was_type(const WeftLoad *load, WeftComponentId id)
{
    return load->targets[id].saved && *load->targets[id].saved == WEFT_COLUMN_TYPE;
}

/* With `listed`, the columns that the type had are marked with it. */
static bool note_gains(WeftLoad *load, WeftComponentId type, bool listed)
{
    const WeftSchema *schema = load->manager->schema;
    const WeftEntityTypeInfo *info = &schema->types[schema->columns[type].index];
    load->targets[type].settled = true;
    for (uint32_t i = 1; i < info->column_count; i++) {
        WeftLoadTarget *target = &load->targets[info->columns[i]];
        /* A save with no list still shows that a column is new, or that the type was none. Any other column
         * may have been taken off. */
        bool had = listed ? target->mark == type : target->saved && was_type(load, type);
        const WeftColumnInfo *column = &schema->columns[info->columns[i]];
        if (column->derived || (column->local ? !column->renewed : had))
            continue;
        if (!weft_load_grow(load, &load->gains, (size_t)load->gain_count + 1, sizeof *load->gains))
            return false;
        load->gains[load->gain_count++] = (WeftGain){type, target->first_gain};
        target->first_gain = load->gain_count;
    }
    return true;
}

static bool read_type(WeftLoad *load)
{
    WeftComponentId type = weft_load_find_column(load, false);
    bool counts = is_type(load, type) && load->targets[type].count && !load->targets[type].settled;
    uint32_t count;
    if (!weft_load_u32(load, &count, 4))
        return false;
    for (; count; count--) {
        if (!weft_load_name(load, &load->item))
            return false;
        WeftComponentId id = counts ? weft_load_find_column(load, false) : WEFT_NO_MATCH;
        if (id != WEFT_NO_MATCH && !is_type(load, id))
            load->targets[id].mark = type;
    }
    return !counts || note_gains(load, type, true);
}

bool weft_load_type_columns(WeftLoad *load)
{
    return weft_load_list(load, read_type);
}

/* `column` may be NULL. */
static bool open_blocks(WeftLoad *load, const unsigned char *column, SavedBlocks *saved)
{
    *saved = (SavedBlocks){0};
    if (!column)
        return true;
    load->next = column + 1;
    return weft_load_type(load, *column == WEFT_COLUMN_COMPONENT) && weft_load_u32(load, &saved->left, 4);
}

static bool reach_block(WeftLoad *load, SavedBlocks *saved, uint32_t block)
{
    for (; saved->left && (!saved->mask || saved->block < block); saved->left--) {
        if (!load_block(load, 0, &saved->block, &saved->mask) ||
            !weft_load_values(load, NULL, weft_bit_count(saved->mask)))
            return false;
    }
    return true;
}

/* The types that have gained the column are marked with it. */
static uint64_t gainers(const WeftLoad *load, WeftComponentId id, uint32_t block)
{
    uint64_t mask = 0;
    WEFT_EACH_TYPE_IN (members, load, block)
        mask |= load->targets[members->column].mark == id ? members->mask : 0;
    for (const WeftLoader *const *module = load->modules; mask && *module; module++)
        mask &= (*module)->excluded ? ~(*module)->excluded(load, id, block) : mask;
    return mask;
}

static bool give(WeftLoad *load, WeftComponentId id)
{
    for (uint32_t gain = load->targets[id].first_gain; gain; gain = load->gains[gain - 1].next)
        load->targets[load->gains[gain - 1].type].mark = id;
    load->item = load->manager->schema->columns[id].name;
    SavedBlocks saved;
    bool ok = open_blocks(load, load->targets[id].saved, &saved);
    for (uint32_t block = 0; ok && block < load->blocks; block++) {
        ok = reach_block(load, &saved, block);
        uint64_t held = saved.block == block ? saved.mask : 0;
        uint64_t mask = gainers(load, id, block) & ~held;
        ok = ok && (!mask || load_add_members(load, id, block, mask, held));
    }
    return ok;
}

/* Moving fields to their new component, which entities gain if they lack it. For each block, `move_masks` has
 * the entities that hold that component, and then those that have been given a value for the field. */

static bool find_holders(WeftLoad *load, const WeftMovedField *move, bool is_new_column)
{
    SavedBlocks saved;
    bool ok = open_blocks(load, load->targets[move->column].saved, &saved);
    bool has_field = ok && saved.left && weft_load_item_has_field(load, move->field);
    for (uint32_t block = 0; ok && block < load->blocks; block++) {
        ok = reach_block(load, &saved, block);
        uint64_t *masks = load->move_masks + 2 * (size_t)block;
        uint64_t held = saved.block == block ? saved.mask : 0;
        masks[0] = is_new_column ? held | gainers(load, move->column, block) : masks[0];
        masks[1] = has_field ? held : 0;
    }
    return ok;
}

static bool move_block(WeftLoad *load, const WeftMovedField *move, const WeftMoveBinding *binding)
{
    uint32_t block;
    uint64_t mask;
    if (!load_block(load, 0, &block, &mask))
        return false;
    uint64_t *masks = load->move_masks + 2 * (size_t)block;
    if (binding->has_value && mask & masks[1] &&
        !weft_load_refuse(
            load, WEFT_ERROR_SCHEMA,
            "an entity in the save has both %s and another value for %s.%s, which have one place "
            "in the schema",
            move->former, binding->type.name, move->field->name))
        return false;
    if (mask & ~masks[0] && !load_add_members(load, move->column, block, mask & ~masks[0], masks[0]))
        return false;
    masks[0] |= mask;
    masks[1] |= binding->has_value ? mask : 0;
    if (!load->filling)
        return weft_load_values(load, NULL, weft_bit_count(mask));
    void *chunk = weft_cell(load->manager, move->column, block)->chunk;
    while (mask) {
        WeftSpan span = weft_array_take(&mask, binding->type.size);
        weft_load_values(load, weft_chunk_value(chunk, span.first, binding->type.size), span.count);
    }
    return true;
}

/* Takes the column's moves, which start at `*next`. */
static bool move_fields(WeftLoad *load, WeftComponentId id, size_t *next)
{
    bool ok = true;
    for (const WeftField *field = NULL; ok && *next < load->move_count && load->moves[*next].column == id;
         ++*next) {
        const WeftMovedField *move = &load->moves[*next];
        if (!move->saved)
            continue;
        SavedBlocks saved;
        WeftMoveBinding binding;
        load->item = move->item;
        ok = (move->field == field || find_holders(load, move, !field)) &&
             open_blocks(load, move->saved, &saved) && weft_load_bind_move(load, move, &binding);
        for (field = move->field; ok && saved.left; saved.left--)
            ok = move_block(load, move, &binding);
    }
    return ok;
}

bool weft_load_gains(WeftLoad *load)
{
    WeftComponentId end = load->manager->schema->column_count;
    bool ok = true;
    for (WeftComponentId id = 1; ok && id < end; id++) {
        if (is_type(load, id) && load->targets[id].count && !load->targets[id].settled)
            ok = note_gains(load, id, false);
    }
    size_t move = 0;
    for (WeftComponentId id = 1; ok && id < end; id++)
        ok = (!load->targets[id].first_gain || give(load, id)) && move_fields(load, id, &move);
    return ok;
}
