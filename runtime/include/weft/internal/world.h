/* Internal. A world's layout, which inline code reads. docs/reference/architecture.md defines the terms. */
#ifndef WEFT_INTERNAL_WORLD_H
#define WEFT_INTERNAL_WORLD_H

#include <weft/internal/history.h>
#include <weft/internal/schema.h>

WEFT_BEGIN_C

/* A handle is a slot in the low 24 bits, then the world's creation count, then one bit for "deferred". So of
 * two handles the greater is the younger. */
#define WEFT_SLOT_BITS 24
#define WEFT_MAX_SLOTS ((uint32_t)1 << WEFT_SLOT_BITS)
#define WEFT_NO_SLOT UINT32_MAX
#define WEFT_DEFERRED ((WeftEntity)1 << 63)

/* One column's share of a block of 64 slots. */
typedef struct WeftCell {
    uint64_t mask; /* who is a member */
    void *chunk;   /* 64 values, or pointers to their boxes; a value never moves while it is in use */
} WeftCell;

/* What a cell needs besides, in a world with callbacks. */
typedef struct WeftMarks {
    uint64_t lingering; /* removed, and readable until pending callbacks have run */
    uint64_t attached;  /* the value has had its attach hook, and not its detach hook */
} WeftMarks;

/* A bit per block, of which the lowest is wanted. */
typedef struct WeftBlockSet {
    uint64_t *words;
    uint32_t first_word; /* all before this one are zero, */
    uint32_t end_word;   /* and all from this one on */
} WeftBlockSet;

/* Neighbouring chunks that have never been used. */
typedef struct WeftFreshChunks {
    unsigned char *first;
    uint32_t count;
} WeftFreshChunks;

enum { WEFT_FRESH_RUNS = 4 };

/* Counts the looks of a world's readers: see stamps.h. It never goes back. */
typedef uint64_t WeftTime;

typedef struct WeftStamps {
    struct WeftCellStamp *cells;
    struct WeftWordStamp *words;
    WeftTime latest;
    WeftTime exposed; /* when a list's items were last written by other means than the calls on lists */
} WeftStamps;

typedef struct WeftSingletonStamp {
    WeftTime latest;
    WeftTime exposed;
} WeftSingletonStamp;

/* What a system's row lets it write. */
typedef struct WeftWrites {
    const WeftComponentId *columns;
    const uint32_t *singletons;
    uint32_t column_count;
    uint32_t singleton_count;
} WeftWrites;

typedef struct WeftStamping {
    WeftTime now;             /* 0: the world has no stamps */
    WeftTime everything;      /* when all was last written at once */
    unsigned long long count; /* differs once a column has had a stamp; its type is as that of `edits` */
    WeftSingletonStamp *singletons;
    const WeftWrites *open; /* of the system whose body may be running on the world's own thread, */
    uint64_t open_block;    /* and where its row points */
} WeftStamping;

typedef struct WeftColumn {
    WeftCell *cells;
    uint64_t *summary; /* a bit per cell with members */
    uint32_t length;   /* of cells; later blocks have no members */
    uint32_t count;    /* of members */
    uint32_t limit;
    uint32_t handlers;       /* listeners, hooks, callbacks and modules that an edit here may concern */
    WeftModuleSet followers; /* told of an edit here at once; each of them, at least of a removal */
    bool boxed;
    bool stamped;
    uint8_t small_size; /* of a component's value, if it fits here; else 0. For access by id. */
    uint64_t outline;  /* bit n is set if a word of the summary is not zero, at n or a multiple of 64 later */
    WeftMarks *marks;  /* beside cells; NULL until the world has callbacks */
    WeftBlockSet idle; /* cells whose chunk is out of use, and may be taken for another */
    uint32_t chunk_count; /* in all slabs */
    uint32_t box_count;
    struct WeftSlab *slabs;
    void *spare_boxes;                      /* a list of those that no chunk points to */
    WeftFreshChunks fresh[WEFT_FRESH_RUNS]; /* what is left of the newest slab, by entity type */
    WeftStamps stamps;                      /* beside cells, if it is stamped */
} WeftColumn;

/* Two queues of slots: those whose listeners are still to be called, and those with lingering values. */
typedef struct WeftBacklog {
    struct WeftBacklogNode *nodes;   /* by slot; only those in a queue are initialised */
    struct WeftBacklogBlock *blocks; /* by block */
    uint32_t block_count;
    uint32_t first[2];
    uint32_t last[2];
} WeftBacklog;

/* How far the game has been told of a load's entities. It is kept in the world, so that a recovery can go on.
 */
typedef struct WeftArrivals {
    void (*go_on)(WeftManager *manager); /* NULL: nothing is left to tell */
    WeftEntity first_new;                /* entities from here up were made by callbacks */
    uint32_t attached;                   /* the next slot for each of the two rounds */
    uint32_t restored;
} WeftArrivals;

/* A generated world is one of these, followed by its columns. */
struct WeftManager {
    /* Counts edits. A compiler sees that plain writes spare it, as no field has this type
     * wherever uint64_t is a long. */
    unsigned long long edits;
    WeftEntity next_handle; /* less its slot; above every handle issued */
    uint32_t depth;         /* edits in progress; listeners wait for the outermost to end */
    bool has_callbacks;     /* marks and the backlog exist */
    bool clearing;
    bool loading;
    bool updating;
    bool frozen;      /* a callback is running that may not change the world */
    bool repeating;   /* a frame is being run again, so local systems and phases stand still */
    bool provisional; /* a system is running that edits only what the driver `can_take_back` */
    const WeftSchema *schema;
    void **singletons;
    const struct WeftRowsView *rows;    /* by table */
    const struct WeftRowKeys *row_keys; /* perhaps another world's; NULL if the schema has no tables */
    void *user;

    /* Slots. Each block is kept for one entity type. */
    uint64_t *used_columns;   /* per block, a bit per column that is in use there */
    uint64_t handled_columns; /* bit `id % 64` of each column that has ever had a handler */
    uint32_t used_words;
    uint32_t block_limit;
    uint32_t hinted_blocks;
    WeftTypeId *block_types; /* per block; means nothing for an empty one */
    WeftBlockSet *open;      /* per type, its blocks with both an entity and a hole; then the empty blocks */

    WeftCallback *callbacks; /* by WeftBinding; all NULL in a bare world */
    const struct WeftHookFrame *hook;
    WeftBacklog backlog;
    WeftArrivals arrivals;
    struct WeftListener **listeners; /* in the order registered */
    uint32_t listener_count;
    WeftListenerId last_listener;
    bool has_priorities;                    /* some listener has had one */
    struct WeftListener *removed_listeners; /* to be freed when the edit ends */
    struct WeftSubscribers *subscribers;    /* by column, then by entity type */
    WeftFamilyInfo *families;               /* those made at run time */
    uint32_t family_count;

    struct WeftSystem *systems; /* by id */
    uint32_t system_count;
    WeftSystemId free_system; /* the first of the destroyed ones */
    WeftSystemId *schedule;   /* those that are added, in their order unless it is stale */
    uint32_t schedule_length;
    bool schedule_stale;
    WeftSystemId replaced_system;  /* runs with the loop that GAME_RUN_SYSTEM gave, */
    WeftSystemLoop *replaced_loop; /* and gets this one back */
    WeftSystemId local_system;     /* the local one whose turn or commands are in progress, if any */
    uint32_t vectors;              /* as in a WeftRun */
    uint64_t next_rank;
    double *clocks; /* per phase, the time not yet stepped */

    /* Each module's data, or NULL. The sets list those with operations that are called often. */
    struct WeftModule *modules[WEFT_MODULE_END];
    WeftModuleSet on_destroy;
    WeftModuleSet on_kill;
    WeftModuleSet on_copy;
    WeftModuleSet on_phase;
    WeftModuleSet on_turn;
    WeftModuleSet on_update; /* read and written under the memory's lock */
    WeftModuleSet observers;
    const char *const *notes; /* from the bindings */
    const char *driver;       /* names what runs the updates, if the game does not */

    const WeftSchema *layout; /* what snapshots go by: `schema`, or its equal in an earlier build */
    struct WeftMemory *memory;
    void (*on_error)(WeftStatus status, const char *message, void *user);

    struct WeftHolder *holders; /* under the memory's lock */
    uint32_t snapshot_count;    /* likewise: those that it has made, */
    WeftManager *spare_world;   /* and a list of bare worlds in which to read them */
    WeftHistory history;
    WeftStamping stamping;
    bool driver_follows; /* so the game may replace the state between its updates */
    /* A driver's. Whether it can take back an edit of that member, which it then expects. */
    bool (*can_take_back)(const WeftManager *manager, WeftComponentId id, WeftEntity entity);
};

/* `bindings` is NULL for a bare world. */
WeftManager *weft_world_create(const WeftSchema *schema, const WeftBindings *bindings,
                               const WeftWorldDesc *desc);
void weft_world_clear(WeftManager *manager, bool keep_local);
void weft_world_destroy(WeftManager *manager);
void weft_world_recover(WeftManager *manager);

/* Outside any update and callback. */
WEFT_INLINE bool weft_is_idle(const WeftManager *manager)
{
    return !manager->updating && !manager->depth && !manager->clearing;
}

WEFT_END_C
#endif
