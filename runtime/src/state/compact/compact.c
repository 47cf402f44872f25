/* The steps of a compaction: plan, build a packed copy, put it in place, remap handles, and tell the game. */
#include "state/compact/compact.h"

#include "base/error.h"
#include "base/memory.h"
#include "state/overwrite.h"
#include "storage/extent.h"
#include "storage/slot.h"
#include "world/backlog.h"
#include "world/extended.h"
#include "world/listener.h"
#include "world/module.h"

#include <weft/internal/budget.h>

#include <string.h>

/* Entities are sorted into groups that have the same columns. Each column in turn splits every group in two,
 * its members first, so the work is one step for each membership. Within a group they keep their order. */

/* Groups form a ring in their final order. Group 0 is its head, and has no entities. */
typedef struct Group {
    uint32_t size; /* in the end, its next slot */
    uint32_t previous;
    uint32_t next;
    WeftTypeId type;
    WeftComponentId split_by; /* the latest column of which it had a member, */
    uint32_t split;           /* and the group that takes those */
} Group;

WEFT_BUDGETED(Group, WEFT_GROUP_BYTES);
WEFT_BUDGETED(WeftOldBlock, WEFT_OLD_BLOCK_BYTES);

typedef struct Groups {
    Group *all;
    uint32_t count;
    uint32_t unused; /* a list through `next` */
} Groups;

static bool list_entities(const WeftManager *manager, WeftMoves *moves)
{
    moves->old_block_count = weft_extent_of(manager, WEFT_ENTITIES).end;
    moves->old_blocks = weft_allocate(manager->memory, moves->old_block_count * sizeof(WeftOldBlock), 0);
    if (!moves->old_blocks)
        return false;
    for (uint32_t block = 0; block < moves->old_block_count; block++) {
        moves->old_blocks[block] =
            (WeftOldBlock){weft_cell(manager, WEFT_ENTITIES, block)->mask, moves->count};
        moves->count += weft_bit_count(moves->old_blocks[block].alive);
    }
    moves->handles = weft_allocate(manager->memory, moves->count * sizeof(WeftEntity), 0);
    return moves->handles != NULL;
}

/* Puts an empty group before this one. Returns 0 when out of memory. */
static uint32_t insert_before(const WeftManager *manager, Groups *groups, uint32_t next)
{
    uint32_t added = groups->unused;
    if (added)
        groups->unused = groups->all[added].next;
    else if (WEFT_GROW_AHEAD(manager, groups->all, (size_t)groups->count + 1))
        added = groups->count++;
    else
        return 0;
    Group *all = groups->all;
    all[added] = (Group){.previous = all[next].previous, .next = next, .type = all[next].type};
    all[all[added].previous].next = added;
    all[next].previous = added;
    return added;
}

static void drop(Groups *groups, uint32_t number)
{
    Group *group = &groups->all[number];
    groups->all[group->previous].next = group->next;
    groups->all[group->next].previous = group->previous;
    group->next = groups->unused;
    groups->unused = number;
}

/* Until slots are given out, `handles` holds each entity's group. */
static bool split_by(const WeftManager *manager, const WeftMoves *moves, Groups *groups, WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    const WeftColumn *column = weft_view(manager, id);
    WEFT_EACH_BLOCK (block, column->summary, column->length) {
        for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1) {
            WeftEntity *group_of =
                &moves->handles[weft_moves_index(moves, block * 64 + weft_lowest_bit(mask))];
            uint32_t from = (uint32_t)*group_of;
            if (WEFT_UNLIKELY(groups->all[from].split_by != id)) {
                uint32_t added = insert_before(manager, groups, from);
                if (!added)
                    return false;
                if (info->kind == WEFT_COLUMN_TYPE)
                    groups->all[added].type = info->index;
                groups->all[from].split_by = id;
                groups->all[from].split = added;
            }
            *group_of = groups->all[from].split;
            groups->all[*group_of].size++;
            if (--groups->all[from].size == 0)
                drop(groups, from);
        }
    }
    return true;
}

/* Components come before tags and links, which come and go more often. */
static int precedence_of(const WeftColumnInfo *info)
{
    return info->kind == WEFT_COLUMN_TYPE ? 0 : info->kind == WEFT_COLUMN_COMPONENT ? 1 : 2;
}

static bool form_groups(const WeftManager *manager, const WeftMoves *moves, Groups *groups)
{
    groups->count = 1;
    if (!WEFT_GROW(manager, groups->all, 16) || !insert_before(manager, groups, 0))
        return false;
    groups->all[1].size = moves->count;
    for (uint32_t i = 0; i < moves->count; i++)
        moves->handles[i] = 1;
    for (int precedence = 0; precedence < 3; precedence++) {
        WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
            bool splits_nothing = manager->schema->columns[id].local ||
                                  (precedence > 0 && weft_view(manager, id)->count == moves->count);
            if (precedence_of(&manager->schema->columns[id]) == precedence && !splits_nothing &&
                !split_by(manager, moves, groups, id))
                return false;
        }
    }
    return true;
}

/* Returns the blocks needed if each type begins at a multiple of `align`. With `place`, also lays them out.
 */
static uint32_t lay_out(Group *all, uint32_t align, bool assign)
{
    uint32_t slot = 0;
    for (Group *group = &all[all->next]; group != all; group = &all[group->next]) {
        uint32_t size = group->size;
        if (group->type != all[group->previous].type)
            slot = (slot + align - 1) / align * align;
        if (assign)
            group->size = slot;
        slot += size;
    }
    return (slot + 63) / 64;
}

static void give_slots(const WeftManager *manager, WeftMoves *moves, Group *all)
{
    /* As in spawning, types share blocks only at capacity. */
    moves->new_block_count = lay_out(all, lay_out(all, 64, false) <= manager->block_limit ? 64 : 1, true);
    WeftEntity *handle = moves->handles;
    for (uint32_t block = 0; block < moves->old_block_count; block++) {
        const WeftEntity *old = weft_cell(manager, WEFT_ENTITIES, block)->chunk;
        for (uint64_t mask = moves->old_blocks[block].alive; mask; mask &= mask - 1, handle++)
            *handle = weft_handle_in_slot(old[weft_lowest_bit(mask)], all[*handle].size++);
    }
}

/* Fills a zeroed `moves`, from the public columns alone. False: out of memory, not yet reported. Its two
 * arrays are the caller's to release either way. */
static bool moves_plan(const WeftManager *manager, WeftMoves *moves)
{
    Groups groups = {0};
    bool ok = list_entities(manager, moves) && form_groups(manager, moves, &groups);
    if (ok)
        give_slots(manager, moves, groups.all);
    weft_release(manager->memory, groups.all);
    return ok;
}

WeftEntity weft_moved_handle(const void *moves, WeftEntity entity)
{
    WeftEntity moved = weft_moves_find(moves, entity);
    return moved != WEFT_NO_ENTITY ? moved : entity;
}

/* The packed copy of a world's storage. It is built beside the world, so that a failure changes nothing. */

typedef struct WeftPacked {
    WeftManager *storage; /* has only columns, slots and the backlog */
    uint64_t **told;      /* for each listener */
} WeftPacked;

static WeftManager *create_storage(const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    WeftManager *storage =
        weft_allocate_zeroed(manager->memory, sizeof *storage + schema->column_count * sizeof(WeftColumn), 0);
    if (!storage)
        return NULL;
    storage->schema = schema;
    storage->memory = manager->memory;
    storage->has_callbacks = manager->has_callbacks;
    storage->used_words = manager->used_words;
    storage->backlog = WEFT_EMPTY_BACKLOG;
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        weft_column(storage, id)->limit = weft_view(manager, id)->limit;
        weft_column(storage, id)->boxed = weft_view(manager, id)->boxed;
        weft_column(storage, id)->stamped = weft_view(manager, id)->stamped;
        weft_column(storage, id)->small_size = weft_view(manager, id)->small_size;
        weft_column(storage, id)->handlers = weft_view(manager, id)->handlers;
        weft_column(storage, id)->followers = weft_view(manager, id)->followers;
    }
    return storage;
}

/* `masks` is zero, and is left so. */
static bool pack_masks(const WeftColumn *old, const WeftMoves *moves, uint64_t *masks, WeftManager *storage,
                       WeftComponentId id)
{
    WEFT_EACH_BLOCK (block, old->summary, old->length) {
        for (uint64_t mask = old->cells[block].mask; mask; mask &= mask - 1) {
            uint32_t slot = weft_moved_slot(moves, block * 64 + weft_lowest_bit(mask));
            masks[slot / 64] |= weft_bit(slot);
        }
    }
    WeftExtent extent = {0, 0, old->count};
    for (uint32_t block = 0; block < moves->new_block_count; block++) {
        if (masks[block])
            weft_extent_include(&extent, block);
    }
    if (!weft_column_grow(storage, id, extent.end) || !weft_column_reserve(storage, id, extent.blocks) ||
        (old->boxed && !weft_boxes_reserve(storage, id, extent.members)))
        return false;
    for (uint32_t block = 0; block < extent.end; block++) {
        if (masks[block])
            weft_overwrite_chunk(storage, id, block, masks[block]);
        masks[block] = 0;
    }
    return true;
}

WEFT_INLINE void pack_values(const WeftColumn *old, const WeftMoves *moves, const WeftCell *cells,
                             size_t size)
{
    WEFT_EACH_BLOCK (block, old->summary, old->length) {
        const unsigned char *from = old->cells[block].chunk;
        for (uint64_t mask = old->cells[block].mask; mask; mask &= mask - 1) {
            uint32_t index = weft_lowest_bit(mask);
            uint32_t slot = weft_moved_slot(moves, block * 64 + index);
            memcpy(weft_chunk_value(cells[slot / 64].chunk, slot % 64, size),
                   weft_chunk_value(from, index, size), size);
        }
    }
}

static void pack_marks(const WeftColumn *old, const WeftMoves *moves, WeftMarks *marks)
{
    WEFT_EACH_BLOCK (block, old->summary, old->length) {
        for (uint64_t mask = old->marks[block].attached; mask; mask &= mask - 1) {
            uint32_t slot = weft_moved_slot(moves, block * 64 + weft_lowest_bit(mask));
            marks[slot / 64].attached |= weft_bit(slot);
        }
    }
}

static bool pack_column(const WeftManager *manager, const WeftMoves *moves, uint64_t *masks,
                        WeftManager *storage, WeftComponentId id)
{
    const WeftColumn *old = weft_view(manager, id);
    const WeftColumn *column = weft_view(storage, id);
    size_t size = manager->schema->columns[id].size;
    if (!pack_masks(old, moves, masks, storage, id))
        return false;
    if (id == WEFT_ENTITIES) {
        for (const WeftEntity *handle = moves->handles; handle < moves->handles + moves->count; handle++)
            *(WeftEntity *)weft_value(storage, id, weft_slot(*handle), sizeof *handle) = *handle;
    } else if (size) {
        pack_values(old, moves, column->cells, size);
    }
    if (old->marks)
        pack_marks(old, moves, column->marks);
    return true;
}

static bool make_room_for_callbacks(WeftManager *manager, uint32_t blocks, WeftPacked *packed)
{
    bool ok = weft_backlog_grow(packed->storage, blocks) &&
              WEFT_GROW(manager, packed->told, manager->listener_count);
    for (uint32_t i = 0; ok && i < manager->listener_count; i++)
        ok = WEFT_GROW(manager, packed->told[i], blocks);
    return ok;
}

/* Fills a zeroed `packed`. False: out of memory, not yet reported. */
static bool packed_build(WeftManager *manager, const WeftMoves *moves, WeftPacked *packed)
{
    uint32_t blocks = moves->new_block_count;
    uint64_t *masks = NULL;
    WeftManager *storage = packed->storage = create_storage(manager);
    bool ok = storage && WEFT_GROW(manager, storage->open, manager->schema->type_count + 1) &&
              weft_slots_grow(storage, blocks) && WEFT_GROW(manager, masks, blocks) &&
              (!manager->has_callbacks || weft_reserves_capacity(manager) ||
               make_room_for_callbacks(manager, blocks, packed));
    for (WeftComponentId id = 0; ok && id < manager->schema->column_count; id++)
        ok = !weft_view(manager, id)->count || pack_column(manager, moves, masks, storage, id);
    weft_release(manager->memory, masks);
    return ok;
}

static void swap_bytes(void *a, void *b, size_t size)
{
    for (unsigned char *first = a, *second = b, *end = first + size; first < end; first++, second++) {
        unsigned char byte = *first;
        *first = *second;
        *second = byte;
    }
}

/* NOLINTNEXTLINE(bugprone-sizeof-expression): they may be pointers */
#define SWAP(a, b) swap_bytes(&(a), &(b), sizeof(a))

static void exchange(WeftManager *manager, WeftPacked *packed)
{
    WeftManager *storage = packed->storage;
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++)
        SWAP(*weft_column(manager, id), *weft_column(storage, id));
    SWAP(manager->used_columns, storage->used_columns);
    SWAP(manager->block_types, storage->block_types);
    SWAP(manager->open, storage->open);
    SWAP(manager->backlog, storage->backlog);
    for (uint32_t i = 0; i < manager->listener_count; i++)
        SWAP(manager->listeners[i]->told, packed->told[i]);
}

/* For a world that keeps the room for its whole capacity. */
static void copy_back(WeftManager *manager, const WeftManager *storage)
{
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        const WeftColumn *packed = weft_view(storage, id);
        size_t size = manager->schema->columns[id].size;
        weft_overwrite_keep(manager, id, NULL, 0);
        WEFT_EACH_BLOCK (block, packed->summary, packed->length) {
            void *chunk = weft_overwrite_chunk(manager, id, block, packed->cells[block].mask);
            for (uint64_t mask = size ? packed->cells[block].mask : 0; mask;) {
                WeftSpan span = weft_array_take(&mask, size);
                memcpy(weft_chunk_value(chunk, span.first, size),
                       weft_chunk_value(packed->cells[block].chunk, span.first, size), span.count * size);
            }
            weft_column(manager, id)->marks[block] = packed->marks[block];
        }
    }
}

/* Each block is kept for the type of its first entity. */
static void name_block_types(WeftManager *manager)
{
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++)
        manager->block_types[block] = 0;
    for (WeftTypeId type = 1; type < manager->schema->type_count; type++) {
        const WeftColumn *column = weft_view(manager, manager->schema->types[type].columns[0]);
        WEFT_EACH_BLOCK (block, column->summary, column->length) {
            if (column->cells[block].mask & 1)
                manager->block_types[block] = type;
        }
    }
}

/* Makes that the world's content. `packed` is left with whatever the world no longer needs. */
static void packed_install(WeftManager *manager, WeftPacked *packed)
{
    if (weft_reserves_capacity(manager))
        copy_back(manager, packed->storage);
    else
        exchange(manager, packed);
    name_block_types(manager);
    weft_slots_rebuild(manager);
    weft_listeners_sync(manager);
    manager->edits++;
}

/* Call after building, whether or not that failed. */
static void packed_release(const WeftManager *manager, WeftPacked *packed)
{
    WeftMemory *memory = manager->memory;
    WeftManager *storage = packed->storage;
    if (!storage)
        return;
    for (uint32_t i = 0; packed->told && i < manager->listener_count; i++)
        weft_release(memory, packed->told[i]);
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++)
        weft_column_release(memory, weft_view(storage, id));
    for (WeftTypeId type = 0; storage->open && type <= manager->schema->type_count; type++)
        weft_release(memory, storage->open[type].words);
    void *tables[] = {packed->told,
                      storage->open,
                      storage->used_columns,
                      storage->block_types,
                      storage->backlog.nodes,
                      storage->backlog.blocks,
                      storage};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        weft_release(memory, tables[i]);
}

static bool move_entities(WeftManager *manager, const WeftCompactor *const *modules, const WeftMoves *moves)
{
    WeftPacked packed = {0};
    void *prepared[WEFT_MODULE_END] = {0};
    bool ok = true;
    for (size_t i = 0; ok && modules[i]; i++)
        ok = !modules[i]->prepare || modules[i]->prepare(manager, moves, &prepared[i]);
    ok = ok && packed_build(manager, moves, &packed);
    if (ok) {
        packed_install(manager, &packed);
        weft_history_compacted(manager);
        weft_moved_follow(manager, weft_moved_handle, moves);
    }
    packed_release(manager, &packed);
    for (size_t i = 0; modules[i]; i++) {
        if (ok)
            modules[i]->finish(manager, moves, &prepared[i]);
        else if (modules[i]->cancel)
            modules[i]->cancel(manager);
        weft_release(manager->memory, prepared[i]);
    }
    return ok;
}

/* Meanwhile the world is as busy as in an update, so the game cannot compact, load or destroy it. */
static void tell_game(WeftManager *manager, const WeftMoves *moves, WeftMoved *moved, void *user)
{
    const WeftEntity *handle = moves->handles;
    manager->updating = true;
    for (uint32_t block = 0; block < moves->old_block_count; block++) {
        for (uint64_t mask = moves->old_blocks[block].alive; mask; mask &= mask - 1, handle++) {
            WeftEntity old = weft_handle_in_slot(*handle, block * 64 + weft_lowest_bit(mask));
            if (old != *handle)
                moved(manager, old, *handle, user);
        }
    }
    manager->updating = false;
}

WeftStatus weft_world_compact(WeftManager *manager, const WeftCompactor *const *modules, WeftMoved *moved,
                              void *user)
{
    if (!weft_require_replaceable(manager, "compact the world"))
        return WEFT_ERROR_MISUSE;
    WeftMoves moves = {0};
    bool ok = moves_plan(manager, &moves) &&
              move_entities(manager, WEFT_PARTS(manager->schema, compactors, modules), &moves);
    if (ok && moved)
        tell_game(manager, &moves, moved, user);
    weft_release(manager->memory, moves.old_blocks);
    weft_release(manager->memory, moves.handles);
    if (!ok)
        weft_out_of_memory(manager, "compacting the world");
    return ok ? WEFT_OK : WEFT_ERROR_MEMORY;
}
