/* Listeners whose functions take a manager. */
#include "world/listener.h"

#include <weft/internal/change.h>

static void call(WeftCallback function, WeftManager *manager, WeftEntity entity, void *user)
{
    ((void (*)(WeftManager *, WeftEntity, void *))function)(manager, entity, user);
}

static WeftListenerId listen_to(WeftManager *manager, const WeftFamilyId *family,
                                const WeftListenerDesc *desc)
{
    WeftListenerId id = weft_listen(manager, family, (WeftCallback)desc->added, (WeftCallback)desc->removed,
                                    desc->user, desc->priority);
    if (id != WEFT_NO_LISTENER)
        manager->listeners[manager->listener_count - 1]->call = call;
    return id;
}

WeftListenerId weft_listener_add(WeftManager *manager, WeftFamilyId family, const WeftListenerDesc *desc)
{
    return listen_to(manager, &family, desc);
}

WeftListenerId weft_entity_listen(WeftManager *manager, const WeftListenerDesc *desc)
{
    return listen_to(manager, NULL, desc);
}

bool weft_listener_remove(WeftManager *manager, WeftListenerId listener)
{
    return weft_unlisten(manager, listener);
}
