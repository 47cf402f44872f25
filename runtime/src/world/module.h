/* How a feature joins a world. Its part in snapshots, saves and diffs is apart: see weft/internal/state.h. */
#ifndef WEFT_MODULE_H
#define WEFT_MODULE_H

#include "base/memory.h"
#include "storage/column.h"
#include "value/fields.h"

#include <weft/internal/edit.h>
#include <weft/internal/world.h>

typedef struct WeftDerivation WeftDerivation;

typedef struct WeftCopy WeftCopy;

/* A system's loop, or else what a module does to prepare for that. */
typedef struct WeftWork {
    WeftSystemLoop *function;
    const WeftRun *run;
    unsigned thread_index; /* 0 is the world's own */
    bool preparing;
    WeftModuleSet observers; /* those that have yet to hear of it */
} WeftWork;

/* For a module that looks on at updates, and is no part of them. Every observer is called, in the order of
 * the list of modules. Any function may be NULL. */
typedef struct WeftObserver {
    /* Outside the update, so it may do anything. If any says false, the update runs nothing, and succeeds. */
    bool (*allows_update)(WeftManager *manager);
    /* Both or neither are called. The first comes before any `begin_update`, and the second outside the
     * update. */
    void (*before_update)(WeftManager *manager, float dt);
    void (*after_update)(WeftManager *manager);
    /* Calls weft_work_do once, and returns its result. It runs on the work's thread. */
    size_t (*around_work)(WeftWork *work);
    /* Makes room for that many systems. False: out of memory, not yet reported. */
    bool (*grow_systems)(WeftManager *manager, uint32_t count);
    /* Around what a system does outside its turns: a `begin` or `end` hook, or applying its commands. */
    void (*around_deed)(WeftManager *manager, WeftSystemId id, bool done);
} WeftObserver;

/* Any function may be NULL. All are called on the world's own thread. */
struct WeftModuleOps {
    size_t data_size;
    bool staged;       /* it holds what a save has of entities, so a staging world keeps it */
    bool keeps_values; /* its `remap` reaches the game's values, whose references a merge repairs */

    /* For a table that has types, or anything local: returns its copy for a derived schema. */
    const void *(*derive)(WeftDerivation *derivation, const WeftSchema *schema);

    /* The data is there, and zeroed. Mind weft_reserves_capacity. False: out of memory, not yet reported. */
    bool (*create)(WeftManager *manager, const WeftWorldDesc *desc);
    /* Memory needs no freeing here, as it goes with the world's. Also called after `create` has failed. */
    void (*destroy)(WeftManager *manager);
    /* The world's entities are gone by then. With `keep_local`, the local singletons keep their values. */
    void (*clear)(WeftManager *manager, bool keep_local);
    /* Passes each handle that the module keeps outside the columns through `map`: after a compaction, and
     * before a restore or load replaces the entities. */
    void (*remap)(WeftManager *manager, WeftEntityMap *map, const void *context);
    /* A restore or load has replaced the entities. */
    void (*overwritten)(WeftManager *manager);
    /* An exception or longjmp has left an update or an edit: drop what was half done. */
    void (*recover)(WeftManager *manager);
    /* A reload has put `to`, whose schema may differ, in the place of `from`, which is about to be destroyed.
     */
    void (*hand_over)(WeftManager *from, WeftManager *to);
    /* Gives the new entities of a clone, merge, partial save or prefab what the module keeps for their
     * sources: see world/copy.h. False: out of memory, which it reports. */
    bool (*copy)(WeftCopy *copy);

    /* Called during an edit, just before an entity dies; at least if one of its columns has handlers. It
     * may kill others first. */
    void (*before_destroy)(WeftManager *manager, uint32_t slot);
    /* The last moment of an entity that has a column with handlers, whatever kills it. It may take other
     * entities out of the module's own columns. */
    void (*before_kill)(WeftManager *manager, uint32_t slot);
    /* For the columns that the module follows. The first comes before one gains a member; false is out of
     * memory, not yet reported. The second comes after one gains or loses a member, or gets a new value, and
     * again after its attach hook. A module without the first may hear of removals alone. */
    bool (*make_room)(WeftManager *manager, WeftComponentId id, uint32_t block);
    void (*member_changed)(WeftManager *manager, WeftComponentId id, uint32_t slot);
    /* A removed value is no longer readable, so what it owns may go. A module that has this makes the world
     * keep a backlog. */
    void (*dropped)(WeftManager *manager, WeftComponentId id, uint32_t slot);

    /* For the columns that the module owns: as weft_link_set, weft_link_remove and weft_component_remove. */
    bool (*link)(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                 const void *data);
    bool (*unlink)(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target);
    bool (*remove)(WeftManager *manager, WeftComponentId id, WeftEntity entity);
    /* After WEFT_OK, linking a live source to these live and distinct targets cannot fail. Reports. Where a
     * source has one target, `count` is 1. */
    WeftStatus (*prepare_links)(WeftManager *manager, WeftComponentId id, WeftEntity source,
                                const WeftEntity *targets, size_t count);
    /* What those columns hold for a member, which a watch compares. NULL: no value. */
    const WeftType *value_type;
    /* That of the data on one column's links, or NULL. */
    const WeftType *(*data_type)(const WeftSchema *schema, WeftComponentId id);

    /* Also called after a restore or load, for each of the schema's systems that is then removed. */
    void (*system_removed)(WeftManager *manager, WeftSystemId id);
    /* One that was made at run time. It has been removed by then. */
    void (*system_destroyed)(WeftManager *manager, WeftSystemId id);

    /* These five report a failure, and return false. That of `begin_turn` calls the turn off. */
    bool (*begin_update)(WeftManager *manager);
    /* Before the systems of each run of a phase, which stands for that much time. */
    bool (*begin_phase)(WeftManager *manager, WeftPhaseId phase, double seconds);
    bool (*begin_turn)(const WeftRun *run);
    /* Runs neighbouring systems that have this module as their runner, each for its `turns`. */
    bool (*run_systems)(WeftManager *manager, const WeftSystemId *ids, uint32_t count);
    /* Applies what those systems have deferred, in all calls since the last of these. */
    bool (*end_stretch)(WeftManager *manager);
    void (*end_turn)(WeftManager *manager, WeftSystemId id);

    const WeftObserver *observer;
};

/* The first member of each module's data. */
typedef struct WeftModule {
    const WeftModuleOps *ops; /* NULL: the module rests, and keeps its data */
} WeftModule;

/* Creates and destroys the modules that the schema lists. False: out of memory, not yet reported. */
bool weft_modules_create(WeftManager *manager, const WeftWorldDesc *desc);
void weft_modules_destroy(WeftManager *manager);

/* For a module that joins when it is first used, or that rests. The caller holds the memory's lock. Another
 * thread than the world's may do this only if `ops` has nothing for a destroy or a turn, and no observer. */
void weft_module_attach(WeftManager *manager, WeftModuleId id, WeftModule *data, const WeftModuleOps *ops);

/* The data of a module that joins when it is first used, which is zeroed then. `ops` may be NULL. NULL: out
 * of memory, not yet reported. */
static inline void *weft_module_join(WeftManager *manager, WeftModuleId id, size_t size,
                                     const WeftModuleOps *ops)
{
    if (manager->modules[id])
        return manager->modules[id];
    WeftModule *data = weft_allocate_zeroed(manager->memory, size, 0);
    weft_mutex_lock(&manager->memory->lock);
    if (data)
        weft_module_attach(manager, id, data, ops);
    weft_mutex_unlock(&manager->memory->lock);
    return data;
}

/* The modules that are attached and not at rest, ended by NULL. A copy, as another thread may attach one. */
typedef struct WeftActiveModules {
    const WeftModuleOps *ops[WEFT_MODULE_END];
    uint32_t at;
} WeftActiveModules;

WeftActiveModules weft_modules_active(const WeftManager *manager);

/* Calls one operation of each module that has it, with the arguments that follow its name. */
#define WEFT_TELL_MODULES(manager, operation, ...)                                              \
    for (WeftActiveModules each = weft_modules_active(manager); each.ops[each.at]; each.at++) { \
        if (each.ops[each.at]->operation)                                                       \
            each.ops[each.at]->operation(__VA_ARGS__);                                          \
    }

/* Takes the first module out of a set that is not empty. */
static inline const WeftModuleOps *weft_modules_take(const WeftManager *manager, WeftModuleSet *set)
{
    uint32_t id = weft_lowest_bit(*set);
    *set &= *set - 1;
    return manager->modules[id]->ops;
}

/* Passes the work to the next observer, or does it if none is left. Returns how many entities it visited. */
size_t weft_work_do(WeftWork *work);

/* For a module's `create`. Following a column again does nothing. */
void weft_module_follow(WeftManager *manager, WeftModuleId module, WeftComponentId id);

/* The slow part of weft_make_room. */
bool weft_followers_make_room(WeftManager *manager, WeftComponentId id, uint32_t block);

/* Makes room for one more member in the block, also in the modules, or reports why there is none. */
static inline bool weft_make_room(WeftManager *manager, WeftComponentId id, uint32_t block)
{
    return weft_column_make_room(manager, id, block) &&
           (!weft_view(manager, id)->followers || weft_followers_make_room(manager, id, block));
}

static inline void weft_tell_followers(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    for (WeftModuleSet set = weft_view(manager, id)->followers; set;) {
        const WeftModuleOps *ops = weft_modules_take(manager, &set);
        if (ops->member_changed)
            ops->member_changed(manager, id, slot);
    }
}

static inline void weft_tell_dropped(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    for (WeftModuleSet set = weft_view(manager, id)->followers; set;) {
        const WeftModuleOps *ops = weft_modules_take(manager, &set);
        if (ops->dropped)
            ops->dropped(manager, id, slot);
    }
}

/* Whether it counts among the handlers of the columns that it follows. */
static inline bool weft_module_is_handler(const WeftModuleOps *ops)
{
    return ops->make_room || ops->dropped;
}

/* For `overwritten`: the time after which the stamps tell of all that the restore has changed; or 0, if
 * anything may have. A slot that another entity has taken is stamped in each of its columns. */
static inline WeftTime weft_overwritten_since(const WeftManager *manager)
{
    WeftTime began = manager->history.restore_began;
    return weft_everything_written(manager, began) ? 0 : began;
}

/* Whether the world takes, at creation, all the memory that its capacity of entities can need. */
static inline bool weft_reserves_capacity(const WeftManager *manager)
{
    return manager->memory->fixed && manager->schema->capacity;
}

/* The module that owns a column, or NULL for the core. */
static inline const WeftModuleOps *weft_column_owner(const WeftManager *manager, WeftComponentId id)
{
    WeftModuleId owner = manager->schema->columns[id].owner;
    return owner ? manager->modules[owner]->ops : NULL;
}

/* NULL unless the column has links, and they have data. */
static inline const WeftType *weft_column_data_type(const WeftManager *manager, WeftComponentId id)
{
    const WeftModuleOps *owner = weft_column_owner(manager, id);
    return owner && owner->data_type ? owner->data_type(manager->schema, id) : NULL;
}

/* Removes the entity from any public column, whoever owns it. */
static inline bool weft_column_remove(WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    const WeftModuleOps *owner = weft_column_owner(manager, id);
    if (owner)
        return owner->remove(manager, id, entity);
    return weft_view(manager, id)->stamped ? weft_discard(manager, id, entity)
                                           : weft_remove(manager, id, entity);
}

/* For what keeps handles where a module's `remap` cannot reach them, as another thread may be using them or
 * their old values are still needed. It is told which are outdated, and deals with them when it next runs. */

/* The sum of any number of restores, loads and compactions. */
typedef struct WeftOutdated {
    WeftEntity shared; /* a handle from here up may now mean another entity */
    bool moved;        /* one below means the same entity, which may have another slot */
} WeftOutdated;

#define WEFT_NOTHING_OUTDATED ((WeftOutdated){WEFT_DEFERRED, false})

/* Under the memory's lock. */
typedef struct WeftHolder {
    struct WeftHolder *next;
    struct WeftHolder **link; /* what points to this one */
    WeftOutdated outdated;
    uint32_t has_news; /* may be watched without the lock */
} WeftHolder;

/* Any thread may call these three. The last returns what has been told since it was last called. */
void weft_holder_add(WeftManager *manager, WeftHolder *holder);
void weft_holder_remove(WeftMemory *memory, WeftHolder *holder);
WeftOutdated weft_holder_take_news(WeftMemory *memory, WeftHolder *holder);

void weft_holders_tell(WeftManager *manager, WeftOutdated outdated);

#endif
