#include "modules/commands/handles.h"

#include "modules/commands/record.h"
#include "value/remap.h"

#include <weft/internal/access.h>

enum { MIN_ROOM = 8 };

void weft_handles_forget_dead(const WeftManager *manager, WeftHandles *handles)
{
    size_t kept = 0;
    for (size_t i = 0; i < handles->count; i++) {
        if (weft_alive(manager, handles->pairs[i].entity))
            handles->pairs[kept++] = handles->pairs[i];
    }
    handles->count = kept;
}

/* Not weft_grow, which frees the old array while another thread may be searching it. */
static void grow(WeftMemory *memory, WeftHandles *handles, size_t room)
{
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
    weft_mutex_lock(&manager->memory->lock);
    weft_handles_forget_dead(manager, handles);
    weft_mutex_unlock(&manager->memory->lock);
    size_t most = (size_t)WEFT_HANDLE_ROOM(manager->block_limit);
    size_t room = handles->room ? 2 * handles->room : MIN_ROOM;
    if (2 * handles->count >= handles->room && handles->room < most)
        grow(manager->memory, handles, 2 * room > most ? most : room);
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
    return weft_alive(manager, found) ? found : WEFT_NO_ENTITY;
}

typedef struct Translation {
    const WeftManager *manager;
    const WeftHandles *handles;
} Translation;

static WeftEntity translate(const void *context, WeftEntity entity)
{
    const Translation *translation = context;
    return weft_handles_translate(translation->manager, translation->handles, entity);
}

void weft_handles_translate_value(const WeftManager *manager, const WeftHandles *handles,
                                  const WeftType *type, unsigned char *value)
{
    weft_value_remap(type, value, translate, &(Translation){manager, handles});
}
