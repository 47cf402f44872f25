/* Loading. The same code reads a save twice: first to check it and learn what room it needs, and then, when
 * nothing can fail any more, to fill the world. A function that returns false has reported why. */
#ifndef WEFT_LOAD_H
#define WEFT_LOAD_H

#include "format.h"
#include "refill.h"
#include "report.h"

#define WEFT_NO_HOME UINT32_MAX

enum { WEFT_MOST_DIMENSIONS = 4 };

/* A field as the save describes it, followed by its own fields or its enum's values. */
typedef struct WeftNode {
    const char *name;
    const char *owner;     /* the name of the type that has this field */
    const char *type_name; /* of a struct or an enum */
    WeftKind kind;
    uint32_t rank;
    uint32_t shape[WEFT_MOST_DIMENSIONS];
    uint32_t count; /* of elements */
    uint32_t width; /* of an element; the least, if it varies */
    uint32_t size;  /* a string's */
    size_t length;  /* in nodes, with all that it holds */
    bool varies;

    const WeftField *home; /* NULL: its data is dropped */
    bool reshaped;         /* the home is an array of another shape */
    bool verbatim;         /* an element's bytes are just the home's */
    bool retired;          /* an enum's value, which may be dropped; or a field, which may be cut short */
    const unsigned char *filler; /* a default that all the elements of a reshaped home share; or NULL */
    uint32_t number;             /* here, of an enum's value or an event's reader; or WEFT_NO_HOME */
} WeftNode;

/* What the first pass learns of a column, a singleton or an event of this schema. */
typedef struct WeftClaim {
    const char *name; /* in the save */
    WeftExtent extent;
    size_t count;
} WeftClaim;

/* The entities of one type in one block. */
typedef struct WeftTyped {
    uint64_t mask;
    WeftComponentId column;
    uint32_t next; /* the block's next, counted from 1; 0: none */
} WeftTyped;

typedef struct WeftLoad {
    WeftManager *manager;
    const char *path; /* NULL: from memory */
    WeftStatus status;
    bool filling;
    const unsigned char *next;
    const unsigned char *end;
    const char *section; /* the name of what is being read */

    WeftEntity next_handle;
    uint32_t blocks;
    const unsigned char *masks;
    const unsigned char *homes;
    const unsigned char *handles;

    /* The first pass allocates these. */
    WeftClaim *claims; /* columns, then singletons, then events */
    WeftNode *nodes;   /* of one section at a time */
    size_t node_count;
    WeftTypeId *types; /* by the save's number for an entity type */
    uint32_t type_count;
    WeftTyped *typed;
    uint32_t typed_count;
    uint32_t *first_typed; /* per block, as WeftTyped.next; NULL if no entity has a type */
    uint32_t *scratch;
} WeftLoad;

/* load.c. Checks a save's header, of which `bytes` has all that its `size` allows. */
bool weft_load_header(WeftLoad *load, const unsigned char *bytes, uint64_t size);

/* Loads a save whose header is sound. */
void weft_load_save(WeftLoad *load, const unsigned char *bytes, size_t size);

/* load_reader.c */
WEFT_PRINTF(3, 4) bool weft_load_fail(WeftLoad *load, WeftStatus status, const char *format, ...);
bool weft_load_damaged(WeftLoad *load, const char *fault);
bool weft_load_grow(WeftLoad *load, void *address, size_t count, size_t item_size);

/* Makes `scratch` that many zeros. */
bool weft_load_scratch(WeftLoad *load, size_t count);

/* Passes over that many items and returns the first, or NULL if the save is too short. */
const unsigned char *weft_load_bytes(WeftLoad *load, uint64_t count, size_t size);
bool weft_load_u32(WeftLoad *load, uint32_t *value, size_t size);
bool weft_load_u64(WeftLoad *load, uint64_t *value);
bool weft_load_name(WeftLoad *load, const char **name);

/* Reads a count, then that many sections, each of which starts with its name. */
bool weft_load_sections(WeftLoad *load, bool (*read)(WeftLoad *load));

/* load_names.c: the best match so far for a name in the save. */
typedef struct WeftSearch {
    const char *owner; /* the type that has the field or value; else NULL */
    const char *name;
    int likeness;
    uint32_t index;
} WeftSearch;

void weft_search_offer(WeftSearch *search, size_t index, const char *name, const char *const *former);

/* The index of the match, or WEFT_NO_HOME. */
uint32_t weft_search_result(const WeftLoad *load, const WeftSearch *search);
bool weft_load_retired(const WeftLoad *load, const char *owner, const char *name);

/* For data with no home: true if the schema has retired it. `kind` is as in "a singleton". */
bool weft_load_may_drop(WeftLoad *load, const char *owner, const char *name);
bool weft_load_may_drop_section(WeftLoad *load, const char *kind);
const char *weft_load_column_kind(WeftColumnKind kind);

/* Lets one section of the save, and no other, fill this place. */
bool weft_load_claim(WeftLoad *load, WeftClaim *claim);

/* load_types.c. Node 0 becomes the section's value, with fields if the save describes any here. */
bool weft_load_type(WeftLoad *load, bool described);
bool weft_load_append_node(WeftLoad *load);

/* Finds a home for each of node 0's fields. `home` has no type for a tag, and outlives the section. */
bool weft_load_bind(WeftLoad *load, const WeftField *home);

/* load_values.c. Reads that many values of node 0. Unless `to` is NULL, stores the fields that they have. */
bool weft_load_values(WeftLoad *load, void *to, size_t count);

/* load_arrays.c. The element's index in an array of its home's shape, or SIZE_MAX if it lies outside. */
size_t weft_load_index_at_home(const WeftNode *node, size_t index);

/* Whether an array loses nothing with this element, whose bytes have been checked. */
bool weft_load_is_blank(const WeftNode *node, const unsigned char *element);

/* load_misfit.c. Each reports why a field's data has no place in its home, and returns false. */
bool weft_load_retyped(WeftLoad *load, const WeftNode *node, const WeftField *home, const char *detail);
bool weft_load_number_misfit(WeftLoad *load, const WeftNode *node, uint64_t bits);
bool weft_load_text_misfit(WeftLoad *load, const WeftNode *node, uint32_t length);

/* load_number.c. False, with no report, if the value does not fit. */
bool weft_convert_number(WeftKind from, size_t from_size, const WeftField *to, uint64_t *bits);

/* The sections, in the order of the file. Homes are read last, as they name entity types. */
bool weft_load_entities(WeftLoad *load);
bool weft_load_uuids(WeftLoad *load);
bool weft_load_column(WeftLoad *load);
bool weft_load_links(WeftLoad *load, WeftComponentId id, uint32_t count);
bool weft_load_singleton(WeftLoad *load);
bool weft_load_event(WeftLoad *load);
bool weft_load_phase(WeftLoad *load);
bool weft_load_system(WeftLoad *load);
bool weft_load_homes(WeftLoad *load);

/* Give what a save may leave out its starting value. */
void weft_load_reset_globals(WeftManager *manager);
void weft_load_reset_schedule(WeftManager *manager);

static inline uint64_t weft_load_mask(const WeftLoad *load, uint32_t block)
{
    return block < load->blocks ? weft_little_get(load->masks + (size_t)block * 8, 8) : 0;
}

static inline bool weft_load_alive(const WeftLoad *load, uint32_t slot)
{
    return weft_load_mask(load, slot / 64) & weft_bit(slot);
}

#endif
