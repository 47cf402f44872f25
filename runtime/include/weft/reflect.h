/* Access by name, for tools and scripts: all that the generated calls do, without their types. An unknown id
 * gives NULL, false or 0, as a dead entity does. */
#ifndef WEFT_REFLECT_H
#define WEFT_REFLECT_H

#include <weft/defer.h>
#include <weft/manager.h>
#include <weft/scene.h>
#include <weft/schedule.h>
#include <weft/session.h>
#include <weft/tables.h>
#include <weft/timers.h>
#include <weft/timing.h>
#include <weft/types.h>
#include <weft/uuid.h>
#include <weft/watch.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum WeftKind {
    WEFT_KIND_BOOL,
    WEFT_KIND_CHAR,
    WEFT_KIND_I8,
    WEFT_KIND_I16,
    WEFT_KIND_I32,
    WEFT_KIND_I64,
    WEFT_KIND_U8,
    WEFT_KIND_U16,
    WEFT_KIND_U32,
    WEFT_KIND_U64,
    WEFT_KIND_F32,
    WEFT_KIND_F64,
    WEFT_KIND_ENTITY,
    WEFT_KIND_STRING,
    WEFT_KIND_ENUM,
    WEFT_KIND_STRUCT,
    WEFT_KIND_OPAQUE,
    WEFT_KIND_FLAGS,
    WEFT_KIND_LIST,     /* a WeftList: the only field of its component or singleton, or any field of a row */
    WEFT_KIND_REFERENCE /* a WeftRowId, of the table that its type names */
} WeftKind;

typedef struct WeftType WeftType;

typedef struct WeftField {
    const char *name;
    const char *const *former; /* renamed_from, ended by NULL; or NULL */
    WeftKind kind;
    bool transient;
    const WeftType *type; /* of an enum, flags, a struct, an opaque value, a list's item or a reference */
    size_t offset;
    size_t size;                       /* of one element */
    size_t count;                      /* of elements, over all dimensions */
    const size_t *shape;               /* an array's dimensions, ended by 0; NULL if it is no array */
    const WeftType *const *indexed_by; /* for each dimension, the enum that sizes it or NULL; or NULL */
    /* These two hold for all the floats in it, unless a field within has a step of its own. */
    double step; /* 0: they are replicated exactly */
    bool smooth;
    bool timer; /* a u64 that is a WeftTimer */
} WeftField;

typedef struct WeftEnumerator {
    const char *name;
    const char *const *former;
    int64_t value; /* of a flag, its bit's number */
} WeftEnumerator;

struct WeftType {
    const char *name;
    WeftKind
        kind; /* ENUM, FLAGS, STRUCT or OPAQUE; or LIST for an item, whose one field is the item itself */
    size_t size;
    size_t align;
    const WeftField *fields;
    size_t field_count;
    const WeftEnumerator *enumerators; /* as declared */
    size_t enumerator_count;
    const void *defaults; /* NULL: all zero */
    size_t max_count;     /* of a list's items; 0: no limit */
    const char *c_type;   /* of an opaque value; else NULL */
    WeftTableId table;    /* of a reference, whose kind is REFERENCE too */
};

/* Generated list types have this layout. Change one only through Weft's calls. */
typedef struct
#ifdef __GNUC__
    __attribute__((may_alias))
#endif
    WeftList {
    void *items;
    size_t count;
    size_t capacity;
} WeftList;

/* By the name as declared, or one under its `renamed_from`. NULL if the type has no such field, or no such
 * enum value or flag. */
const WeftField *weft_field_find(const WeftType *type, const char *name);
const WeftEnumerator *weft_enumerator_find(const WeftType *type, const char *name);

/* Each _find below takes a name, or one under its `renamed_from`, in either spelling: HitBox or hit_box. Ids
 * of one kind count up from 1, and _name gives NULL after the last. In a world with an extension, some ids of
 * components and families before the mods' own stand for nothing, and have the name "". */

/* ---- Entities */

WeftEntity weft_entity_create(WeftManager *manager);

/* `type` is an entity type's WeftComponentId. `values` points to its struct, or is NULL for its defaults. */
WeftEntity weft_entity_spawn(WeftManager *manager, WeftComponentId type, const void *values);
/* Returns how many it made, and lists them in `out` unless that is NULL. */
size_t weft_entity_spawn_many(WeftManager *manager, WeftComponentId type, const void *values, size_t count,
                              WeftEntity *out);
/* Describes an entity type's struct, with its defaults. It has a field for each component with fields, and
 * then one named "args" if the type has any. */
const WeftType *weft_spawn_type(const WeftManager *manager, WeftComponentId type);

bool weft_entity_destroy(WeftManager *manager, WeftEntity entity);
bool weft_entity_alive(const WeftManager *manager, WeftEntity entity);
size_t weft_entity_count(const WeftManager *manager);
/* WEFT_NO_COMPONENT if it has no entity type. */
WeftComponentId weft_entity_type(const WeftManager *manager, WeftEntity entity);

/* Each acts as the game_entity_ call of the same name. */
WeftUuid weft_entity_uuid(const WeftManager *manager, WeftEntity entity);
WeftEntity weft_entity_find(const WeftManager *manager, WeftUuid uuid);
WeftEntity weft_entity_add(WeftManager *manager, WeftUuid uuid);
/* An unknown type gives WEFT_NO_ENTITY: for no type, use _add. */
WeftEntity weft_entity_add_as(WeftManager *manager, WeftUuid uuid, WeftComponentId type, const void *values);

/* Returns how many ids the entity has, and writes the lowest `capacity` of them. As with _get, a `removed`
 * listener still sees what was removed. */
size_t weft_entity_components(const WeftManager *manager, WeftEntity entity, WeftComponentId *ids,
                              size_t capacity);

/* One line for people to read, such as `#1 Position{x: 1, y: 2.5} Frozen ChildOf(#7)`. As snprintf does, it
 * writes at most `size` bytes, terminated, and returns the whole text's length. */
size_t weft_entity_format(const WeftManager *manager, WeftEntity entity, char *text, size_t size);

/* The live entity that is printed as # and that number, or WEFT_NO_ENTITY. It looks at every entity. */
WeftEntity weft_entity_by_number(const WeftManager *manager, uint64_t number);

/* For a debugger, so a Debug build always has it and weft_entity_by_number. `world` is a world or a manager,
 * and `entity` a handle or the number after the #. Returns that line, cut short at 16 KB, in one static
 * buffer.
 */
const char *weft_debug_entity(const void *world, uint64_t entity);

/* The inverse of weft_entity_format: sets the components, fields and links that the text names, and leaves
 * the rest. It is all or nothing. A mistake in the text is WEFT_ERROR_FORMAT, and a name that the schema
 * lacks WEFT_ERROR_SCHEMA. A dead entity, or a link to one, is misuse.
 *
 *   Numbers          -3  0.5  1e-3  inf  nan, in any locale
 *   Text, chars      "a\"b\n\x01"  'a'
 *   Enums, flags     angry  dash|swim  0 for no flags
 *   Arrays, structs  [1, 2]  {x: 1}; an array that an enum sizes also takes {aim: 9}
 *   Lists            Route{items: [1, 2]}  Name{items: "Ann"}; each replaces all the items
 *   Entities, links  #7  none  ChildOf(#7)  Likes(#7){amount: 2}
 *
 * It adds what the entity lacks. A state's tag replaces its other one, and a single target the old one. Of
 * two values for a field, or two tags of a state, the later wins, but naming a component twice is a mistake.
 * Naming a state, or an entity that never existed, is misuse. A leading #7 is ignored, and an entity type may
 * be named only if the entity has it. An opaque field keeps its value. Text with entities costs a pass over
 * the world. */
WeftStatus weft_entity_parse(WeftManager *manager, WeftEntity entity, const char *text);

/* An entity's tree is itself and all that would die with it. Returns how many that is, and writes the first
 * `capacity` of them, parents first. 0 also when out of memory. */
size_t weft_entity_tree(WeftManager *manager, WeftEntity entity, WeftEntity *out, size_t capacity);
/* Copies the tree, and returns the entity's copy. */
WeftEntity weft_entity_clone(WeftManager *manager, WeftEntity entity);

/* ---- Components, tags, groups, entity types and relations */

typedef enum WeftComponentKind {
    WEFT_COMPONENT_UNKNOWN,
    WEFT_COMPONENT_DATA,
    WEFT_COMPONENT_TAG,
    WEFT_COMPONENT_GROUP,
    WEFT_COMPONENT_ENTITY_TYPE,   /* setting or removing one is misuse */
    WEFT_COMPONENT_RELATION,      /* its value is the target, which only _set may change */
    WEFT_COMPONENT_MANY_RELATION, /* it has no value: see weft_link_set */
    WEFT_COMPONENT_STATE          /* an entity has it with any of its tags; setting it is misuse */
} WeftComponentKind;

WeftComponentId weft_component_find(const WeftManager *manager, const char *name);
const char *weft_component_name(const WeftManager *manager, WeftComponentId id);
WeftComponentKind weft_component_kind(const WeftManager *manager, WeftComponentId id);

/* Both give NULL for a tag, a group or an entity type, which have no value. */
const WeftType *weft_component_type(const WeftManager *manager, WeftComponentId id);
void *weft_component_get(WeftManager *manager, WeftEntity entity, WeftComponentId id);
/* For a tracked value, _get counts as a write, which must come before the next call on the world. This one
 * does not. No hook hears of a write through _get, and the key of an index needs _set. */
const void *weft_component_peek(const WeftManager *manager, WeftEntity entity, WeftComponentId id);
/* Copies the value, for drawing. On a server's client, its `smooth` fields lie between their last states.
 * `alpha` goes from 0, as a step before, to 1, as now. False: the entity lacks it. */
bool weft_component_smooth(const WeftManager *manager, WeftEntity entity, WeftComponentId id, float alpha,
                           void *value);

bool weft_component_has(const WeftManager *manager, WeftEntity entity, WeftComponentId id);

/* Adds or replaces. With `value` NULL, keeps what is there or else gives defaults, of which a relation has
 * none. A list's value is a WeftList, whose items are copied. Removing a state removes its tag, and removing
 * a relation each link to a target. */
bool weft_component_set(WeftManager *manager, WeftEntity entity, WeftComponentId id, const void *value);
bool weft_component_remove(WeftManager *manager, WeftEntity entity, WeftComponentId id);

/* The one of a state's tags that the entity has, or WEFT_NO_COMPONENT. */
WeftComponentId weft_state_get(const WeftManager *manager, WeftEntity entity, WeftComponentId state);

/* ---- Lists. Both put `added` items in the place of `removed` ones, from `index` on. With `items` NULL they
 * are defaults. The items may be the list's own only if they replace all of it. A component that is missing
 * counts as empty, and is added. */

bool weft_component_splice(WeftManager *manager, WeftEntity entity, WeftComponentId id, size_t index,
                           size_t removed, const void *items, size_t added);
bool weft_singleton_splice(WeftManager *manager, WeftSingletonId id, size_t index, size_t removed,
                           const void *items, size_t added);

/* ---- Links, in relations of either kind */

/* Of a link's data; NULL if it has none. */
const WeftType *weft_link_type(const WeftManager *manager, WeftComponentId id);
/* With `data` NULL, keeps what is there or else gives defaults. */
bool weft_link_set(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                   const void *data);
bool weft_link_remove(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target);
bool weft_link_has(const WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target);
void *weft_link_get(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target);

/* Both return how many there are, and write the first `capacity` of them in the order linked. */
size_t weft_link_targets(const WeftManager *manager, WeftComponentId id, WeftEntity source,
                         WeftEntity *targets, size_t capacity);
size_t weft_link_sources(const WeftManager *manager, WeftComponentId id, WeftEntity target,
                         WeftEntity *sources, size_t capacity);

/* ---- Families. Each WeftComponentId is also the id of the family that has it. */

typedef struct WeftFamilyDesc {
    const WeftComponentId *all;
    size_t all_count;
    const WeftComponentId *any;
    size_t any_count;
    const WeftComponentId *none;
    size_t none_count;
} WeftFamilyDesc;

WeftFamilyId weft_family_find(const WeftManager *manager, const char *name);
const char *weft_family_name(const WeftManager *manager, WeftFamilyId family); /* "" if made at run time */

/* The family lasts as long as the world, and the same lists give the same id. An unknown id in them, or one
 * both required and excluded, is misuse. */
WeftFamilyId weft_family_create(WeftManager *manager, const WeftFamilyDesc *desc);

/* A condition on another entity, as under a schema's `via`. */
typedef struct WeftStepDesc {
    WeftComponentId component; /* a relation, or the component that has `field` */
    const char *field;         /* an entity field, such as "at" or "goal.at"; NULL for a relation */
    WeftFamilyId family;       /* that the other entity is in; WEFT_NO_FAMILY for any entity */
    bool reverse;
    bool up;
} WeftStepDesc;

/* Gives an id for a WeftFamilyDesc alone: under `all` there must be such an entity, and under `none` there
 * must not. The same desc gives the same id. What a schema would refuse is misuse, and gives
 * WEFT_NO_COMPONENT. */
WeftComponentId weft_step_create(WeftManager *manager, const WeftStepDesc *desc);

bool weft_family_has(const WeftManager *manager, WeftFamilyId family, WeftEntity entity);
size_t weft_family_count(const WeftManager *manager, WeftFamilyId family);
WeftEntity weft_family_first(const WeftManager *manager, WeftFamilyId family);

/* Visits as GAME_EACH does, so `visit` may change the world. */
void weft_family_each(WeftManager *manager, WeftFamilyId family,
                      void (*visit)(WeftManager *manager, WeftEntity entity, void *user), void *user);

/* The same by runs of up to 64 neighbours. For each component that the family requires, the values of a run
 * are an array that starts at the first entity's. A run does not notice changes made while it is held.
 * A family with steps is misuse. */
void weft_family_each_span(WeftManager *manager, WeftFamilyId family,
                           void (*visit)(WeftManager *manager, const WeftEntity *entities, size_t count,
                                         void *user),
                           void *user);

/* One change to every member, as a loop would make it. Each returns how many entities it changed, and stops
 * at the first failure. _add_all gives defaults, so a relation is misuse there. */
size_t weft_entity_destroy_all(WeftManager *manager, WeftFamilyId family);
size_t weft_component_add_all(WeftManager *manager, WeftFamilyId family, WeftComponentId id);
size_t weft_component_remove_all(WeftManager *manager, WeftFamilyId family, WeftComponentId id);

/* ---- Listeners */

/* Either function may be NULL. `removed` can still read what the entity lost. */
typedef struct WeftListenerDesc {
    void (*added)(WeftManager *manager, WeftEntity entity, void *user);
    void (*removed)(WeftManager *manager, WeftEntity entity, void *user);
    void *user;
    int32_t priority; /* higher hears first; ties in the order registered */
} WeftListenerDesc;

/* To a family, where an unknown one is misuse; and to every entity. */
WeftListenerId weft_listener_add(WeftManager *manager, WeftFamilyId family, const WeftListenerDesc *desc);
WeftListenerId weft_entity_listen(WeftManager *manager, const WeftListenerDesc *desc);
bool weft_listener_remove(WeftManager *manager, WeftListenerId listener);

/* ---- Indexes. A search with a `capacity` returns how many entities it finds, and writes the first
 * `capacity` of them. An index of the other kind finds none. */

typedef enum WeftIndexKind { WEFT_INDEX_UNKNOWN, WEFT_INDEX_BY_KEY, WEFT_INDEX_BY_PLACE } WeftIndexKind;

WeftIndexId weft_index_find(const WeftManager *manager, const char *name);
const char *weft_index_name(const WeftManager *manager, WeftIndexId id);
WeftIndexKind weft_index_kind(const WeftManager *manager, WeftIndexId id);

/* The field that is one part of the key, or one axis, counted from 0. NULL after the last. */
const WeftField *weft_index_part(const WeftManager *manager, WeftIndexId id, size_t part);

/* `parts` has a pointer for each part of the key: to a value of that field's type, or to terminated text. */
size_t weft_index_at(const WeftManager *manager, WeftIndexId id, const void *const *parts,
                     WeftEntity *entities, size_t capacity);

/* Takes a new picture. An index by key needs none, and gives true. */
bool weft_index_refresh(WeftManager *manager, WeftIndexId id);

/* `centre`, `low` and `high` have a number for each axis. */
size_t weft_index_near(const WeftManager *manager, WeftIndexId id, const double *centre, double radius,
                       WeftEntity *entities, size_t capacity);
/* The same, with each one's squared distance from the centre. */
size_t weft_index_distances(const WeftManager *manager, WeftIndexId id, const double *centre, double radius,
                            WeftEntity *entities, double *distances_squared, size_t capacity);
size_t weft_index_in_box(const WeftManager *manager, WeftIndexId id, const double *low, const double *high,
                         WeftEntity *entities, size_t capacity);
WeftEntity weft_index_nearest(const WeftManager *manager, WeftIndexId id, const double *centre, double radius,
                              WeftEntity except);

/* It must only read. A search asks it about some of the entities, in no set order, and about each only once.
 */
typedef bool WeftAccepts(WeftEntity entity, void *user);

/* With `accepts` NULL, any entity will do. */
WeftEntity weft_index_nearest_where(const WeftManager *manager, WeftIndexId id, const double *centre,
                                    double radius, WeftAccepts *accepts, void *user);

/* ---- Singletons */

WeftSingletonId weft_singleton_find(const WeftManager *manager, const char *name);
const char *weft_singleton_name(const WeftManager *manager, WeftSingletonId id);
const WeftType *weft_singleton_type(const WeftManager *manager, WeftSingletonId id);
void *weft_singleton_get(WeftManager *manager, WeftSingletonId id); /* as weft_component_get, and _peek */
const void *weft_singleton_peek(const WeftManager *manager, WeftSingletonId id);

/* ---- Events */

WeftEventId weft_event_find(const WeftManager *manager, const char *name);
const char *weft_event_name(const WeftManager *manager, WeftEventId id);
const WeftType *weft_event_type(const WeftManager *manager, WeftEventId id);

/* A NULL `value` is misuse. */
bool weft_event_emit(WeftManager *manager, WeftEventId id, const void *value);

/* Returns how many are waiting, and copies the oldest `capacity` of them to an array. They go on waiting.
 * To hear of each event once, make a system with `on_event`. */
size_t weft_event_read(const WeftManager *manager, WeftEventId id, void *values, size_t capacity);
void weft_event_clear(WeftManager *manager, WeftEventId id);

/* ---- Phases, whose ids count from 0, and systems, those made at run time included */

WeftPhaseId weft_phase_find(const WeftManager *manager, const char *name);
const char *weft_phase_name(const WeftManager *manager, WeftPhaseId id);
/* Where names repeat, the first. The name of a destroyed system is "". */
WeftSystemId weft_system_find(const WeftManager *manager, const char *name);
const char *weft_system_name(const WeftManager *manager, WeftSystemId id);

#ifdef __cplusplus
}
#endif
#endif
