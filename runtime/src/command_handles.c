#include "command_handles.h"

#include "command.h"

#include <weft/internal/access.h>

enum { LEAST_ROOM = 8 };

static void forget_dead(WeftManager *manager, WeftHandles *handles)
{
    weft_mutex_lock(&manager->memory->lock);
    size_t kept = 0;
    for (size_t i = 0; i < handles->count; i++) {
        if (weft_alive(manager, handles->pairs[i].entity))
            handles->pairs[kept++] = handles->pairs[i];
    }
    handles->count = kept;
    weft_mutex_unlock(&manager->memory->lock);
}

/* Not weft_grow, which frees the old array while another thread may be searching it. */
static void grow(WeftMemory *memory, WeftHandles *handles)
{
    size_t room = handles->room ? 2 * handles->room : LEAST_ROOM;
    WeftHandlePair *old = handles->pairs;
    WeftHandlePair *pairs = weft_allocate(memory, room * sizeof *pairs, _Alignof(WeftHandlePair));
    if (!pairs)
        return;
    if (old)
        memcpy(pairs, old, handles->count * sizeof *pairs);
    weft_mutex_lock(&memory->lock);
    *handles = (WeftHandles){pairs, handles->count, room};
    weft_mutex_unlock(&memory->lock);
    weft_release(memory, old);
}

bool weft_handles_reserve(WeftManager *manager, WeftHandles *handles)
{
    if (handles->count < handles->room)
        return true;
    forget_dead(manager, handles);
    if (2 * handles->count >= handles->room)
        grow(manager->memory, handles);
    return handles->count < handles->room;
}

void weft_handles_add(WeftManager *manager, WeftHandles *handles, WeftHandlePair pair)
{
    bool shared = weft_is_user_handle(pair.deferred);
    if (shared)
        weft_mutex_lock(&manager->memory->lock);
    handles->pairs[handles->count++] = pair;
    if (shared)
        weft_mutex_unlock(&manager->memory->lock);
}

WeftEntity weft_handles_find(const WeftHandles *handles, WeftEntity deferred)
{
    /* The newest goes first, as it is nearly always the one wanted. */
    for (size_t low = 0, high = handles->count, middle = high - 1; low < high; middle = (low + high) / 2) {
        const WeftHandlePair *pair = &handles->pairs[middle];
        if (pair->deferred == deferred)
            return pair->entity;
        if (pair->deferred < deferred)
            low = middle + 1;
        else
            high = middle;
    }
    return WEFT_NO_ENTITY;
}

WeftEntity weft_handles_translate(const WeftManager *manager, const WeftHandles *handles, WeftEntity entity)
{
    if (!(entity & WEFT_DEFERRED))
        return entity;
    WeftEntity found = weft_handles_find(handles, entity);
    return weft_alive(manager, found) ? found : entity;
}

void weft_handles_translate_value(const WeftManager *manager, const WeftHandles *handles,
                                  const WeftType *type, unsigned char *value)
{
    for (size_t index = 0; index < type->field_count; index++) {
        const WeftField *field = &type->fields[index];
        if (field->kind != WEFT_KIND_ENTITY && field->kind != WEFT_KIND_STRUCT)
            continue;
        for (size_t i = 0; i < field->count; i++) {
            unsigned char *element = value + field->offset + i * field->size;
            if (field->kind == WEFT_KIND_STRUCT) {
                weft_handles_translate_value(manager, handles, field->type, element);
                continue;
            }
            WeftEntity entity;
            memcpy(&entity, element, sizeof entity);
            entity = weft_handles_translate(manager, handles, entity);
            memcpy(element, &entity, sizeof entity);
        }
    }
}
