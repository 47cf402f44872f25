/* Internal. The constant tables in which generated code describes a schema to the runtime. */
#ifndef WEFT_INTERNAL_SCHEMA_H
#define WEFT_INTERNAL_SCHEMA_H

#include <weft/internal/compiler.h>
#include <weft/internal/module_list.h>
#include <weft/weft.h>

WEFT_BEGIN_C

typedef uint32_t WeftTypeId; /* of an entity type; 0: none */

/* A function of the user's. Only generated code knows its real type, so it is called through WeftCallers. */
typedef void (*WeftCallback)(void);

/* A callback's index in WeftBindings.callbacks; 0: the schema asks for none. */
typedef uint32_t WeftBinding;

typedef struct WeftModuleOps WeftModuleOps;
typedef struct WeftQuery WeftQuery;

/* One call of a system's loop. */
typedef struct WeftRun {
    WeftManager *manager;
    WeftSystemId system;
    const WeftQuery *query;
    float dt;
    uint32_t first_block; /* a split system gets a part of the blocks */
    uint32_t end_block;
    uint32_t vectors; /* the widest that the processor has, in bytes */
    uint64_t blocks;  /* for a loop that its runner gives blocks to: a bit for each, from `first_block` */
    void *context;    /* from the system's runner, if it has one */
} WeftRun;

/* Returns how many times the body ran. */
typedef size_t WeftSystemLoop(const WeftRun *run);

/* The user's functions, handed over at creation so that the generated library need not name them. */
typedef struct WeftBindings {
    WeftSystemLoop *const *systems; /* by system id */
    const WeftCallback *callbacks;  /* by WeftBinding */
    const char *const *notes;       /* for tools: keys and texts in turn, ended by NULL; or NULL */
} WeftBindings;

/* Saves hold these numbers. A module numbers its own kinds of column after them. */
typedef enum WeftColumnKind {
    WEFT_COLUMN_HIDDEN, /* not for users to see; all other kinds are public */
    WEFT_COLUMN_COMPONENT,
    WEFT_COLUMN_TAG,
    WEFT_COLUMN_GROUP,
    WEFT_COLUMN_TYPE
} WeftColumnKind;

/* Column 0 holds the entities' handles. Public and hidden ones follow, in any order. */
#define WEFT_ENTITIES ((WeftComponentId)0)

/* Who is sent it, in a game with a server. Only an event can be for the server. */
typedef enum WeftAudience { WEFT_TO_NOBODY, WEFT_TO_ALL, WEFT_TO_OWNER, WEFT_TO_SERVER } WeftAudience;

typedef struct WeftColumnInfo {
    const char *name;
    const char *const *former;
    uint32_t kind;        /* a WeftColumnKind, or one of its owner's */
    WeftModuleId owner;   /* the module that changes and saves this public column, if the core does not */
    uint32_t index;       /* its WeftTypeId, or a number of its owner's */
    size_t size;          /* of a value; 0: it has none */
    const WeftType *type; /* of a component, or of a hidden copy of one */
    uint32_t capacity;    /* 0: no limit */
    bool local;           /* no part of the state: left out of hashes, snapshots and saves */
    bool renewed;        /* local, and an entity that is loaded, copied or comes back gets it from its type */
    bool derived;        /* follows from other columns, so it is left out of hashes and saves */
    bool tracked;        /* each write of a value is stamped, in a world that has stamps */
    bool holes_are_read; /* so a new chunk starts as defaults */
    bool predicted;      /* a `predict` system writes it */
    WeftAudience replicate;
    WeftBinding attach;
    WeftBinding detach;
    void (*call_hook)(WeftCallback hook, WeftManager *manager, WeftEntity entity, void *value);
} WeftColumnInfo;

/* `all` and `any` are never both empty: such a family requires WEFT_ENTITIES. */
struct WeftQuery {
    const WeftComponentId *columns; /* those of all, then any, then none */
    uint32_t all;
    uint32_t any;
    uint32_t none;
};

#define WEFT_EVERY_ENTITY ((WeftFamilyId)0)

/* What a family asks of its members beyond their masks. A module gives it. */
typedef struct WeftFamilyFilter WeftFamilyFilter;
struct WeftWalk;
struct WeftFamilyFilter {
    bool (*passes)(const WeftFamilyFilter *filter, const WeftManager *manager, uint32_t slot);
    bool (*next)(const WeftFamilyFilter *filter,
                 struct WeftWalk *walk); /* as weft_walk_entity; it knows the query */
};

typedef struct WeftFamilyInfo {
    const char *name;
    const char *const *former;
    WeftQuery query;
    const WeftFamilyFilter *filter; /* or NULL */
} WeftFamilyInfo;

typedef struct WeftEntityTypeInfo {
    const WeftComponentId *columns; /* its own first, then all that it spawns with */
    uint32_t column_count;
    const WeftType *values; /* GameBullet, with its defaults */
    void (*write)(WeftManager *manager, uint32_t slot, const void *values); /* NULL: it has no data */
    WeftBinding create;
    WeftBinding destroy;
    WeftBinding restore;
    bool (*call_create)(WeftCallback create, WeftManager *manager, WeftEntity entity, const void *values);
} WeftEntityTypeInfo;

typedef struct WeftSingletonInfo {
    const WeftType *type;
    const char *const *former;
    bool local;
    bool tracked;
    WeftAudience replicate;
} WeftSingletonInfo;

typedef struct WeftPhaseInfo {
    const char *name;
    const char *const *former;
    double step; /* seconds; 0: once per update */
    uint32_t max_steps;
    bool manual;
    bool local; /* its clock is no part of the state */
} WeftPhaseInfo;

typedef struct WeftSystemInfo {
    const char *name;
    const char *const *former;
    WeftPhaseId phase;
    int32_t priority;
    bool enabled;
    bool local;          /* its clock and switches are no part of the state */
    bool predict;        /* a client runs it too */
    WeftModuleId runner; /* the module that runs it together with its neighbours, if any */
    double interval;     /* seconds; 0: whenever its phase runs */
    WeftQuery query;     /* no columns: it visits no entities */
    WeftBinding begin;
    WeftBinding end;
} WeftSystemInfo;

typedef struct WeftCallers {
    void (*listener)(WeftCallback function, WeftManager *manager, WeftEntity entity, void *user);
    void (*lifecycle)(WeftCallback function, WeftManager *manager, WeftEntity entity);
    void (*update)(WeftCallback function, WeftManager *manager, float dt, void *user);
    void (*process)(WeftCallback function, WeftManager *manager, WeftEntity entity, float dt, void *user);
    void (*turn)(WeftCallback function, WeftManager *manager, float dt);
} WeftCallers;

/* The runtime reaches a module only through these, so one that a schema leaves out is not linked. */
typedef struct WeftModuleInfo {
    const WeftModuleOps *ops;
    const void *table; /* the module's part of the schema */
} WeftModuleInfo;

/* Each table is indexed by id, and each count is its table's length. Where ids start at 1, entry 0 is blank;
 * but family 0 matches every entity. Family n is column n's if that is public, and else declared or blank. */
typedef struct WeftSchema {
    uint32_t capacity; /* 0: no limit */
    const WeftColumnInfo *columns;
    uint32_t column_count;
    const WeftFamilyInfo *families;
    uint32_t family_count;
    const WeftEntityTypeInfo *types;
    uint32_t type_count;
    const WeftSingletonInfo *singletons;
    uint32_t singleton_count;
    const WeftPhaseInfo *phases;
    uint32_t phase_count;
    const WeftSystemInfo *systems;
    uint32_t system_count;
    uint32_t binding_count;
    const char *const *retired; /* "Mana", or "Kind.hay:wood" with a successor; ended by NULL; or NULL */
    WeftCallers call;
    /* weft_clock_advance, if any phase has a rate or any system an interval. */
    uint32_t (*advance_clock)(double *clock, double step, float dt, uint32_t max_steps);
    WeftModuleSet uses; /* also those that join a world when they are first called */
    WeftModuleInfo modules[WEFT_MODULE_END];
    const struct WeftExtended *extended; /* if it was derived with an extension */
} WeftSchema;

static inline bool weft_column_is_public(const WeftSchema *schema, WeftComponentId id)
{
    return id < schema->column_count && schema->columns[id].kind != WEFT_COLUMN_HIDDEN;
}

#define WEFT_EACH_PUBLIC_COLUMN(id, schema)                             \
    for (WeftComponentId id = 1; (id) < (schema)->column_count; (id)++) \
        if (weft_column_is_public(schema, id))

/* 0 if there is none. Hidden ones may come before it. */
static inline WeftComponentId weft_last_public_column(const WeftSchema *schema)
{
    WeftComponentId id = schema->column_count - 1;
    while (id && !weft_column_is_public(schema, id))
        id--;
    return id;
}

/* For checking a foreign type's fields: 1 for floating point, 2 for signed, 3 for unsigned, 4 for bool. */
#define WEFT_NUMBER_CLASS(value)                                                                             \
    _Generic((value), float : 1, double : 1, signed char : 2, short : 2, int : 2, long : 2, long long : 2,   \
             unsigned char : 3, unsigned short : 3, unsigned : 3, unsigned long : 3, unsigned long long : 3, \
             bool : 4, default : 0)

WEFT_END_C
#endif
