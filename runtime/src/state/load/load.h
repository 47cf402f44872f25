/* Loading. The same code reads a save twice. The checking pass finds every fault and learns how much room is
 * needed. The filling pass, in which nothing can fail any more, writes the world. A function that returns
 * false has reported why. Data that does not fit the schema is refused and passed over, so that one load
 * reports all of it. An "item" is one named entry of the save, such as a column or a singleton. */
#ifndef WEFT_LOAD_H
#define WEFT_LOAD_H

#include "base/error.h"
#include "state/format.h"
#include "state/load/name_index.h"
#include "state/overwrite.h"

#include <weft/internal/state.h>

#define WEFT_NO_MATCH UINT32_MAX

enum { WEFT_MAX_DIMENSIONS = 4, WEFT_MOST_REFUSALS = 100 };

/* A value of the enum that sizes one of an array's dimensions. */
typedef struct WeftSavedIndex {
    const char *name;
    uint32_t now; /* its place in the match, or WEFT_NO_MATCH */
    bool retired;
} WeftSavedIndex;

/* A field as the save describes it. In WeftLoad.nodes, its own fields or its enum's values follow it. */
typedef struct WeftSavedField {
    const char *name;
    const char *owner;     /* the name of the type that has this field */
    const char *type_name; /* of a struct or an enum */
    WeftKind kind;
    uint32_t rank;
    uint32_t shape[WEFT_MAX_DIMENSIONS];
    uint32_t first_index[WEFT_MAX_DIMENSIONS]; /* in WeftLoad.array_indexes, after its enum's name; 0: none */
    const WeftSavedIndex *indexes[WEFT_MAX_DIMENSIONS]; /* NULL: that dimension is matched by position */
    uint32_t count;                                     /* of elements */
    uint32_t width;                                     /* of an element; the least, if it varies */
    uint32_t size;                                      /* a string's */
    size_t length;                                      /* in nodes, with all that it holds */
    bool varies;
    bool refused; /* one of its values has been reported, which stands for the rest */

    const WeftField *field;      /* its match in the schema; NULL: its data is dropped */
    bool reshaped;               /* the match is an array of another shape */
    bool same_bytes;             /* an element can be copied as it is */
    bool retired;                /* a value or flag with no successor; or a field, which may be cut short */
    bool elsewhere;              /* it has moved to another component, so this match passes over it */
    const unsigned char *filler; /* a default that all the elements of a reshaped match share; or NULL */
    uint32_t number;             /* in the schema, of an enum's value or another name; or WEFT_NO_MATCH */
} WeftSavedField;

/* What the checking pass learns of a place in this schema, such as a column. */
typedef struct WeftLoadTarget {
    const char *name; /* of the item that fills it */
    WeftExtent extent;
    size_t count;
    const unsigned char *saved; /* a column of the core's in the save, after its name; NULL: it has none */
    uint32_t first_gain;        /* in WeftLoad.gains, counted from 1; 0: no entity type has gained it */
    WeftComponentId mark;       /* for gains: the column or entity type that it was last paired with */
    bool settled;               /* of an entity type: what it has gained is known */
} WeftLoadTarget;

/* An entity type that has gained a column since the save. */
typedef struct WeftGain {
    WeftComponentId type;
    uint32_t next; /* for the same column, as WeftLoadTarget.first_gain */
} WeftGain;

/* One former name of a field, in another component. */
typedef struct WeftMovedField {
    WeftComponentId column;
    const WeftField *field;
    const char *former;
    const char *item;           /* the save's column that feeds it; NULL: there is none */
    const unsigned char *saved; /* that column, after its name */
} WeftMovedField;

/* Its component, as if that had only this field, under the name that it has in the file. */
typedef struct WeftMoveBinding {
    WeftField whole;
    WeftType type;
    WeftField member;
    bool has_value;
} WeftMoveBinding;

/* The entities of one type in one block. */
typedef struct WeftTypeMembers {
    uint64_t mask;
    WeftComponentId column;
    uint32_t next; /* the block's next, counted from 1; 0: none */
} WeftTypeMembers;

/* A key in the save. */
typedef struct WeftMissingRow {
    const unsigned char *key;
    uint32_t length;
    WeftTableId table;
} WeftMissingRow;

/* Lists that are searched in turn each need an index of their own. */
enum { WEFT_ITEM_NAMES, WEFT_MEMBER_NAMES, WEFT_RETIRED_NAMES, WEFT_NAME_INDEXES };

/* A kind of file with a save's header and checksum, and how messages speak of it. */
typedef struct WeftFileKind {
    const char *magic;
    uint32_t version; /* the latest */
    const char *action;
    const char *noun;
    const char *title; /* completes "it is not" */
} WeftFileKind;

#define WEFT_SAVE_FILE(action)                                            \
    {                                                                     \
        WEFT_SAVE_MAGIC, WEFT_SAVE_VERSION, action, "save", "a Weft save" \
    }

typedef struct WeftLoad {
    const WeftFileKind *kind;
    WeftManager *manager;
    const WeftLoader *const *modules;
    /* NULL, or a further test of each field and its match. A failure is reported unless it is retired. */
    bool (*check_match)(struct WeftLoad *load, const WeftSavedField *saved, const WeftField *field);
    const char *path; /* NULL: from memory */
    WeftStatus status;
    WeftStatus refusal; /* the first, which becomes the status when reading ends */
    uint32_t refusal_count;
    uint32_t refusals[WEFT_MOST_REFUSALS]; /* a digest of each message */
    const char *refused_item;
    uint32_t version;
    bool filling;
    bool quiet; /* what is being read may be dropped, so only a lack of memory is reported */
    const unsigned char *next;
    const unsigned char *end;
    const char *item; /* the name of what is being read */

    WeftEntity next_handle;
    uint32_t blocks;
    const unsigned char *masks;
    const unsigned char *block_types;
    const unsigned char *handles;

    /* The checking pass allocates these. */
    WeftLoadTarget *targets; /* columns, then singletons */
    WeftSavedField *nodes;   /* of one item at a time */
    size_t node_count;
    WeftSavedIndex *array_indexes; /* of those nodes */
    size_t array_index_count;
    uint32_t column_kind; /* in the save, of the column that is being read */
    WeftTypeId *types;    /* by the save's number for an entity type */
    uint32_t type_count;
    WeftTypeMembers *typed;
    uint32_t typed_count;
    uint32_t *first_typed; /* per block, as WeftTypeMembers.next; NULL if no entity has a type */
    WeftGain *gains;
    uint32_t gain_count;
    WeftMovedField *moves; /* by column, then field */
    size_t move_count;
    uint64_t *move_masks;         /* two for each block */
    WeftMissingRow *missing_rows; /* to add before the filling pass; with repeats */
    size_t missing_row_count;
    uint32_t *scratch;
    WeftNameIndex indexes[WEFT_NAME_INDEXES];
    size_t retired_count;
    void *module_data[WEFT_MODULE_END]; /* each one allocation of its module's, or NULL */
} WeftLoad;

/* The best match so far for a name in the save. */
typedef struct WeftSearch {
    const char *owner; /* the type that has the field or value; else NULL */
    const char *name;
    int score;
    uint32_t index;
} WeftSearch;

/* A module's part. Any function may be NULL. Those that read are called in both passes. */
struct WeftLoader {
    /* Reads its section, if the save has it. That ends at WeftLoad.end. */
    const char *section_name;
    bool (*section)(WeftLoad *load);

    /* The places that format 1 fixed. `column` reads that many members; `id` may be WEFT_NO_MATCH. */
    bool (*after_entities)(WeftLoad *load);
    uint32_t column_kind;
    bool (*column)(WeftLoad *load, WeftComponentId id, uint32_t count);
    bool (*after_singletons)(WeftLoad *load);

    /* An earlier kind of column that may become one of `column_kind`. */
    uint32_t former_kind;
    /* Hears of each block of the core's columns that some module follows. */
    bool (*members)(WeftLoad *load, WeftComponentId id, uint32_t block, uint64_t mask);
    /* The entities of a block that cannot gain such a column, as they have another in its place. */
    uint64_t (*excluded)(const WeftLoad *load, WeftComponentId id, uint32_t block);
    /* Gives a list that many items, not yet written, after any that it keeps. On the checking pass `list` is
     * NULL. */
    bool (*list)(WeftLoad *load, const WeftType *item, WeftList *list, uint32_t count);

    /* At the end of each pass. */
    bool (*finish)(WeftLoad *load);
    /* Between the passes. False: out of memory, not yet reported. */
    bool (*reserve)(WeftLoad *load);
    /* Empties what the filling pass will write. */
    void (*reset)(WeftManager *manager);

    /* For messages: what it declares, as in "a tag", and the names of those that are no columns. */
    const char *noun;
    void (*offer_names)(const WeftSchema *schema, WeftSearch *search, size_t index);
};

enum { WEFT_SAVED_SYSTEM_BYTES = 8 + 4 + 1 + 4 + 8 }; /* after its name */

extern const WeftFileKind weft_save_file;

/* load.c. Checks a file's header, of which `bytes` has all that its `size` allows. */
bool weft_load_header(WeftLoad *load, const unsigned char *bytes, uint64_t size);

/* Loads a save whose header is sound. */
void weft_load_save(WeftLoad *load, const unsigned char *bytes, size_t size);

/* Reads WeftLoad.path, and checks its header. `bytes` is the caller's to release, also on failure. */
bool weft_load_file(WeftLoad *load, unsigned char **bytes, size_t *size);

/* reader.c. For a file whose header is sound: checks its checksum, and sets the reader to its body. */
bool weft_load_open(WeftLoad *load, const unsigned char *bytes, size_t size);
/* Frees what reading has allocated. */
void weft_load_close(WeftLoad *load);
/* Call when all is read. False if anything was refused, or a search has run out of memory: it went on without
 * its index, so that none of them has to fail. */
bool weft_load_check_indexes(WeftLoad *load);
/* In `format`, "the save" stands for the file of whatever kind. */
WEFT_PRINTF(3, 4) bool weft_load_fail(WeftLoad *load, WeftStatus status, const char *format, ...);
/* Reports data that does not fit the schema, unless the same has been said already. True: the caller passes
 * over the data and goes on, and the load fails when all is read. */
WEFT_PRINTF(3, 4) bool weft_load_refuse(WeftLoad *load, WeftStatus status, const char *format, ...);
/* The same, for the first such fault of the present item alone. */
WEFT_PRINTF(3, 4) bool weft_load_refuse_item(WeftLoad *load, WeftStatus status, const char *format, ...);
bool weft_load_damaged(WeftLoad *load, const char *fault);
bool weft_load_grow(WeftLoad *load, void *address, size_t count, size_t item_size);

/* Makes `scratch` that many zeros. */
bool weft_load_scratch(WeftLoad *load, size_t count);

/* Passes over that many items and returns the first, or NULL if the save is too short. */
const unsigned char *weft_load_bytes(WeftLoad *load, uint64_t count, size_t size);
bool weft_load_u32(WeftLoad *load, uint32_t *value, size_t size);
bool weft_load_u64(WeftLoad *load, uint64_t *value);
bool weft_load_name(WeftLoad *load, const char **name);

/* Reads a count, then that many items, each of which starts with its name. */
bool weft_load_list(WeftLoad *load, bool (*read)(WeftLoad *load));

/* matching.c. Offers a declaration of the schema, under its name and those that it had before. */
void weft_search_offer(WeftSearch *search, size_t index, const char *name, const char *const *former);

/* The index of the match, or WEFT_NO_MATCH. */
uint32_t weft_search_result(WeftLoad *load, const WeftSearch *search);

/* The same for a whole list: of the present item, or of a field, an enum's value or a reader. */
uint32_t weft_load_find_item(WeftLoad *load, WeftNames names);
uint32_t weft_load_find_member(WeftLoad *load, WeftNames names, const char *owner, const char *name);

bool weft_load_retired(WeftLoad *load, const char *owner, const char *name);
/* The name of what a retired value becomes. Empty if the schema does not say, and NULL if it is not retired.
 */
const char *weft_load_successor(WeftLoad *load, const char *owner, const char *name);

/* For data with no match: refuses it unless the schema has retired it. `noun` is as in "a singleton". */
bool weft_load_may_drop(WeftLoad *load, const char *owner, const char *name);
bool weft_load_may_drop_item(WeftLoad *load, const char *noun);

/* The module that reads columns of this kind, or NULL; and the kind's noun, or NULL if it is unknown. */
const WeftLoader *weft_load_column_reader(const WeftLoad *load, uint32_t kind);
const char *weft_load_column_noun(const WeftLoad *load, uint32_t kind);

/* Whether `text` is "owner.name", letter case and underscores aside. With `name` NULL, any will do. */
bool weft_is_member_name(const char *text, const char *owner, const char *name);

/* Lets the present item, and no other, fill this place. */
bool weft_load_claim(WeftLoad *load, WeftLoadTarget *target);

/* types.c. Node 0 becomes the item's value, with fields if the save describes any here. */
bool weft_load_type(WeftLoad *load, bool described);
bool weft_load_append_node(WeftLoad *load);

/* Matches node 0 with `field`, and their fields with each other. `field` has no type for a tag, and must last
 * while the item is read. */
bool weft_load_bind(WeftLoad *load, const WeftField *field);

/* moves.c. The first fills WeftLoad.moves. The others are for an item of the core's columns, whose type has
 * been read. One `is_gone` if the schema has no column for it. */
bool weft_load_list_moves(WeftLoad *load);
/* Before it is matched. Of one that is gone, this refuses what has neither moved nor been retired. */
bool weft_load_set_moved_aside(WeftLoad *load, bool is_gone, const char *noun);
/* Whether its entities get the move's component: they have the field, or else lose their own component. */
bool weft_load_item_feeds(const WeftLoad *load, const WeftMovedField *move, bool is_gone);
bool weft_load_item_has_field(const WeftLoad *load, const WeftField *field);
/* As weft_load_bind, for the move's field alone. `binding` must last while the item is read. */
bool weft_load_bind_move(WeftLoad *load, const WeftMovedField *move, WeftMoveBinding *binding);

/* values.c. Reads that many values of node 0. Unless `to` is NULL, stores the fields that they have. */
bool weft_load_values(WeftLoad *load, void *to, size_t count);

/* types.c. The element's index in an array of its match's shape, or SIZE_MAX if it lies outside. */
size_t weft_load_new_index(const WeftSavedField *node, size_t index);

/* Whether the schema has retired the array, or an enum's value that names this element. */
bool weft_load_is_retired(const WeftSavedField *node, size_t index);
/* Whether an array loses nothing with this element, whose bytes have been checked. */
bool weft_load_is_blank(const WeftSavedField *node, const unsigned char *element);

/* Each refuses a saved field, and says why it does not fit its match. */
bool weft_load_type_mismatch(WeftLoad *load, const WeftSavedField *node, const WeftField *field,
                             const char *detail);
bool weft_load_name_mismatch(WeftLoad *load, const WeftSavedField *node, const WeftSavedField *value);
bool weft_load_number_mismatch(WeftLoad *load, const WeftSavedField *node, uint64_t bits);
bool weft_load_text_mismatch(WeftLoad *load, const WeftSavedField *node, uint32_t length);

/* values.c. False, with no report, if the value does not fit. */
bool weft_convert_number(WeftKind from, size_t from_size, const WeftField *to, uint64_t *bits);

/* entities.c. The match of the present item among the modules' columns, or among the core's. */
WeftComponentId weft_load_find_column(WeftLoad *load, bool owned);

/* The first fills `scratch`, with which the second tells whether a handle is that of an entity in the save.
 */
bool weft_load_index_handles(WeftLoad *load);
bool weft_load_has_entity(const WeftLoad *load, WeftEntity entity);

/* Reads what each entity type had when it was saved; and gives entities what it has gained since, and the
 * fields that have moved. */
bool weft_load_type_columns(WeftLoad *load);
bool weft_load_gains(WeftLoad *load);

/* load.c */
uint32_t weft_load_find_singleton(WeftLoad *load);

/* The entities and their columns, in the order of the file. The blocks' types are read last, as they name
 * entity types. */
bool weft_load_entities(WeftLoad *load);
bool weft_load_column(WeftLoad *load);
bool weft_load_block_types(WeftLoad *load);

static inline uint64_t weft_load_mask(const WeftLoad *load, uint32_t block)
{
    return block < load->blocks ? weft_little_get(load->masks + (size_t)block * 8, 8) : 0;
}

/* Given WeftTypeMembers.next, or the like. */
static inline const WeftTypeMembers *weft_load_typed(const WeftLoad *load, uint32_t number)
{
    return number ? &load->typed[number - 1] : NULL;
}

#define WEFT_EACH_TYPE_IN(members, load, block)                                           \
    for (const WeftTypeMembers *members =                                                 \
             weft_load_typed(load, (load)->first_typed ? (load)->first_typed[block] : 0); \
         members; (members) = weft_load_typed(load, (members)->next))

static inline bool weft_load_alive(const WeftLoad *load, uint32_t slot)
{
    return weft_load_mask(load, slot / 64) & weft_bit(slot);
}

#endif
