/* Entities are sorted into groups that have the same columns. Each column in turn splits every group in two,
 * its members first, so the work is one step for each membership. Within a group they keep their order. */
#include "state/compact/moves.h"

#include "base/memory.h"
#include "storage/extent.h"

/* Groups form a ring in their final order. Group 0 is its head, and has no entities. */
typedef struct Group {
    uint32_t size; /* in the end, its next slot */
    uint32_t previous;
    uint32_t next;
    WeftTypeId type;
    WeftComponentId split_by; /* the latest column of which it had a member, */
    uint32_t split;           /* and the group that takes those */
} Group;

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
            WeftEntity *place = &moves->handles[weft_moves_index(moves, block * 64 + weft_lowest_bit(mask))];
            uint32_t from = (uint32_t)*place;
            if (WEFT_UNLIKELY(groups->all[from].split_by != id)) {
                uint32_t added = insert_before(manager, groups, from);
                if (!added)
                    return false;
                if (info->kind == WEFT_COLUMN_TYPE)
                    groups->all[added].type = info->index;
                groups->all[from].split_by = id;
                groups->all[from].split = added;
            }
            *place = groups->all[from].split;
            groups->all[*place].size++;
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
        for (WeftComponentId id = 1; id < manager->schema->first_hidden; id++) {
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
static uint32_t lay_out(Group *all, uint32_t align, bool place)
{
    uint32_t slot = 0;
    for (Group *group = &all[all->next]; group != all; group = &all[group->next]) {
        uint32_t size = group->size;
        if (group->type != all[group->previous].type)
            slot = (slot + align - 1) / align * align;
        if (place)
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

bool weft_moves_plan(const WeftManager *manager, WeftMoves *moves)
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
