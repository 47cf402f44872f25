/* Reading, adding, replacing and removing one component, in every case that the inline short cuts pass on. */
#include "base/bytes.h"
#include "base/error.h"
#include "storage/column.h"
#include "value/fields.h"
#include "world/callback.h"
#include "world/listener.h"
#include "world/module.h"

#include <string.h>
#include <weft/internal/edit.h>

WEFT_INLINE bool allowed(const WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    if (manager->hook && weft_in_hook(manager, id, entity))
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot set or remove %s from its own hook",
                         manager->schema->columns[id].name);
    return weft_require_editable(manager, id, entity);
}

WEFT_INLINE void put_value(WeftManager *manager, WeftComponentId id, uint32_t slot, const void *value)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    if (info->size && value)
        weft_copy_value(weft_value_to_write(manager, id, slot, info->size), value, info->size);
    else if (info->size)
        weft_fill_defaults(weft_value(manager, id, slot, info->size), 1, info->type->defaults, info->size);
}

static bool write_value(WeftManager *manager, WeftComponentId id, WeftEntity entity, const void *value)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    uint32_t slot = weft_slot(entity);
    if (info->call_hook && weft_readable(manager, id, entity))
        weft_detach(manager, id, slot);
    if (!weft_alive(manager, entity))
        return false;
    if (!weft_holds(manager, id, slot) && !weft_member_admit(manager, id, slot))
        return false;
    put_value(manager, id, slot, value);
    weft_tell_followers(manager, id, slot);
    if (info->call_hook)
        weft_attach(manager, id, slot);
    return true;
}

static WEFT_NOINLINE bool assign_in_turn(WeftManager *manager, WeftComponentId id, WeftEntity entity,
                                         const void *value)
{
    if (!value && weft_has(manager, id, entity))
        return true;
    if (!allowed(manager, id, entity) || !weft_alive(manager, entity))
        return false;
    weft_edit_begin(manager);
    bool written = write_value(manager, id, entity, value);
    weft_edit_end(manager);
    return written && weft_has(manager, id, entity);
}

WEFT_INLINE bool assign(WeftManager *manager, WeftComponentId id, WeftEntity entity, const void *value)
{
    uint32_t slot = weft_slot(entity);
    if (!weft_is_heard_at_once(manager, id) || !weft_column_has_room(manager, id, slot / 64) ||
        weft_holds(manager, id, slot) || !weft_alive(manager, entity))
        return assign_in_turn(manager, id, entity, value);
    weft_edit_begin(manager);
    weft_column_insert(manager, id, slot);
    put_value(manager, id, slot, value);
    unsigned long long edits = ++manager->edits;
    weft_listeners_notify_column(manager, slot, id);
    weft_edit_end(manager);
    return manager->edits == edits || weft_has(manager, id, entity);
}

void *weft_store(WeftManager *manager, WeftComponentId id, WeftEntity entity, const void *value)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    /* Replacing a value that has no hooks concerns no callback. */
    if (value && !info->call_hook && !manager->frozen && weft_has(manager, id, entity)) {
        void *address =
            weft_copy_value(weft_value(manager, id, weft_slot(entity), info->size), value, info->size);
        weft_tell_followers(manager, id, weft_slot(entity));
        return address;
    }
    return assign(manager, id, entity, value) ? weft_value(manager, id, weft_slot(entity), info->size) : NULL;
}

bool weft_join(WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    return assign(manager, id, entity, NULL);
}

bool weft_discard(WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    if (!allowed(manager, id, entity) || !weft_has(manager, id, entity))
        return false;
    if (weft_is_heard_at_once(manager, id)) {
        weft_member_remove_at_once(manager, id, weft_slot(entity));
        return true;
    }
    weft_edit_begin(manager);
    weft_member_remove(manager, id, weft_slot(entity));
    weft_edit_end(manager);
    return true;
}

void *weft_read(WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    size_t size = manager->schema->columns[id].size;
    if (!weft_readable(manager, id, entity))
        return NULL;
    return size ? weft_value(manager, id, weft_slot(entity), size) : manager;
}
