/* Adding modules and holders to a world, and calling them. */
#include "world/module.h"

#include "base/error.h"

_Static_assert(WEFT_MODULE_END <= 32, "a WeftModuleSet has a bit for each");

/* Writes only what changes, as other threads may be reading the sets that do not. */
static void set_member(WeftModuleSet *set, WeftModuleId id, bool member)
{
    if ((*set >> id & 1) != member)
        *set ^= (WeftModuleSet)1 << id;
}

void weft_module_attach(WeftManager *manager, WeftModuleId id, WeftModule *data, const WeftModuleOps *ops)
{
    data->ops = ops;
    manager->modules[id] = data;
    set_member(&manager->on_destroy, id, ops && ops->before_destroy);
    set_member(&manager->on_kill, id, ops && ops->before_kill);
    set_member(&manager->on_copy, id, ops && ops->copy);
    set_member(&manager->on_phase, id, ops && ops->begin_phase);
    set_member(&manager->on_turn, id, ops && (ops->begin_turn || ops->end_turn));
    set_member(&manager->on_update, id, ops && ops->begin_update);
    set_member(&manager->observers, id, ops && ops->observer);
}

size_t weft_work_do(WeftWork *work)
{
    while (work->observers) {
        const WeftObserver *observer = weft_modules_take(work->run->manager, &work->observers)->observer;
        if (observer->around_work)
            return observer->around_work(work);
    }
    return work->function(work->run);
}

void weft_module_follow(WeftManager *manager, WeftModuleId module, WeftComponentId id)
{
    WeftColumn *column = weft_column(manager, id);
    if (!(column->followers >> module & 1) && weft_module_is_handler(manager->modules[module]->ops))
        weft_column_add_handler(manager, id);
    set_member(&column->followers, module, true);
}

bool weft_followers_make_room(WeftManager *manager, WeftComponentId id, uint32_t block)
{
    for (WeftModuleSet set = weft_view(manager, id)->followers; set;) {
        const WeftModuleOps *ops = weft_modules_take(manager, &set);
        if (ops->make_room && !ops->make_room(manager, id, block))
            return weft_out_of_memory(manager, manager->schema->columns[id].name);
    }
    return true;
}

WeftActiveModules weft_modules_active(const WeftManager *manager)
{
    WeftActiveModules active = {{NULL}, 0};
    weft_mutex_lock(&manager->memory->lock);
    for (uint32_t id = 1, count = 0; id < WEFT_MODULE_END; id++) {
        if (manager->modules[id] && manager->modules[id]->ops)
            active.ops[count++] = manager->modules[id]->ops;
    }
    weft_mutex_unlock(&manager->memory->lock);
    return active;
}

bool weft_modules_create(WeftManager *manager, const WeftWorldDesc *desc)
{
    for (WeftModuleId id = 1; id < WEFT_MODULE_END; id++) {
        const WeftModuleOps *ops = manager->schema->modules[id].ops;
        if (!ops)
            continue;
        WeftModule *data = weft_allocate_zeroed(manager->memory, ops->data_size, 0);
        if (!data)
            return false;
        weft_module_attach(manager, id, data, ops);
        if (ops->create && !ops->create(manager, desc))
            return false;
    }
    return true;
}

void weft_modules_destroy(WeftManager *manager)
{
    WEFT_TELL_MODULES(manager, destroy, manager)
}

void weft_holder_add(WeftManager *manager, WeftHolder *holder)
{
    weft_mutex_lock(&manager->memory->lock);
    *holder = (WeftHolder){manager->holders, &manager->holders, WEFT_NOTHING_OUTDATED, 0};
    if (holder->next)
        holder->next->link = &holder->next;
    manager->holders = holder;
    weft_mutex_unlock(&manager->memory->lock);
}

void weft_holder_remove(WeftMemory *memory, WeftHolder *holder)
{
    weft_mutex_lock(&memory->lock);
    *holder->link = holder->next;
    if (holder->next)
        holder->next->link = holder->link;
    weft_mutex_unlock(&memory->lock);
}

WeftOutdated weft_holder_take_news(WeftMemory *memory, WeftHolder *holder)
{
    weft_mutex_lock(&memory->lock);
    WeftOutdated outdated = holder->outdated;
    holder->outdated = WEFT_NOTHING_OUTDATED;
    weft_atomic_store(&holder->has_news, 0);
    weft_mutex_unlock(&memory->lock);
    return outdated;
}

void weft_holders_tell(WeftManager *manager, WeftOutdated outdated)
{
    weft_mutex_lock(&manager->memory->lock);
    for (WeftHolder *holder = manager->holders; holder; holder = holder->next) {
        if (outdated.shared < holder->outdated.shared)
            holder->outdated.shared = outdated.shared;
        holder->outdated.moved |= outdated.moved;
        weft_atomic_store(&holder->has_news, 1);
    }
    weft_mutex_unlock(&manager->memory->lock);
}
