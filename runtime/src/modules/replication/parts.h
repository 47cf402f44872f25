/* What a schema replicates, and what one entity has of that at one time. */
#ifndef WEFT_REPLICATION_PARTS_H
#define WEFT_REPLICATION_PARTS_H

#include "base/memory.h"
#include "modules/replication/codec.h"
#include "modules/replication/codes.h"
#include "modules/replication/deadlines.h"

typedef enum WeftPartKind {
    WEFT_PART_HANDLE, /* the entity's handle on the server */
    WEFT_PART_TAG,
    WEFT_PART_VALUE,
    WEFT_PART_LIST,
    WEFT_PART_LINKS /* of a relation of either kind */
} WeftPartKind;

/* A replicated column or singleton. */
typedef struct WeftPart {
    WeftPartKind kind;
    WeftComponentId column; /* 0 for the handle and for a singleton */
    uint32_t singleton;
    bool for_owner;
    const WeftType *type; /* of the value, the list or a link's data; or NULL */
    WeftCodec codec;
} WeftPart;

/* A group's two masks and a record's kind make one word. */
enum { WEFT_GROUP_PARTS = 31, WEFT_POOL_SIZES = 32, WEFT_POOL_STEP = 16 };

typedef struct WeftPartGroup {
    uint32_t size;
    WeftMaskCode code;
    uint32_t changed; /* these two are of the record at hand */
    uint32_t toggled;
} WeftPartGroup;

/* It never changes, so ghosts and packets share it. Its words are the entity's type; for each group a mask of
 * the parts that it holds; and their images, with a count before those of a list or of links. */
typedef struct WeftState {
    uint32_t users;
    uint32_t size;
    uint32_t words[];
} WeftState;

/* A state that was sent, with the one that it was sent against. Together they give its speed. */
typedef struct WeftStateVersion {
    WeftState *state;
    WeftState *earlier; /* or NULL */
    uint32_t frame;
    uint32_t apart; /* in frames */
} WeftStateVersion;

/* One that the record at hand gives. */
typedef struct WeftDuePart {
    const uint32_t *image;
    WeftBaseline baseline;
    uint32_t index;
    size_t bits;
} WeftDuePart;

/* An array, as a linked list would wait for memory at each allocation. It has room for all that were made. */
typedef struct WeftSpares {
    void **all;
    size_t count;
    size_t made;
} WeftSpares;

typedef struct WeftParts {
    WeftMemory *memory; /* of all that a server or client keeps, which goes with it */
    WeftPart *all;      /* the handle, the columns, and the singletons */
    uint32_t count;
    uint32_t first_singleton;
    WeftPartGroup *groups;
    uint32_t group_count;
    uint32_t *scratch; /* the words of a state that is being made */
    WeftState *empty;
    WeftDuePart *due;
    uint32_t due_count;

    /* The codes of a run of records. */
    WeftCode gaps, ages, types, generations;
    uint32_t next_number;

    WeftSpares spares[WEFT_POOL_SIZES]; /* small allocations, by size */
    unsigned char *fresh;
    size_t fresh_size;
    size_t in_use; /* bytes */
} WeftParts;

/* Whatever allocates here returns false or NULL when memory runs out, and does not report it. */
bool weft_parts_init(WeftParts *parts, WeftManager *manager);
void weft_parts_free(WeftParts *parts, WeftMemory *outer);

void *weft_parts_allocate(WeftParts *parts, size_t size);
void weft_parts_release(WeftParts *parts, void *pointer, size_t size);

#define WEFT_PARTS_GROW(parts, array, count) \
    (WEFT_HOLDS(array, count) || weft_grow((parts)->memory, &(array), count, sizeof *(array), true))

/* From the first words of `scratch`. */
WeftState *weft_state_make(WeftParts *parts, size_t size);

/* A step touches a few bytes each of thousands of ghosts and states. So its loops ask for them this many
 * turns ahead. */
enum { WEFT_PREFETCH_AHEAD = 12 };

WEFT_INLINE void weft_prefetch_range(const void *start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += WEFT_CACHE_LINE)
        WEFT_PREFETCH((uintptr_t)start + offset);
    WEFT_PREFETCH((uintptr_t)start + size - 1);
}

/* Its start. It may be NULL. */
WEFT_INLINE void weft_state_prefetch(const WeftState *state)
{
    weft_prefetch_range(state, 3 * (size_t)WEFT_POOL_STEP);
}

/* Both take NULL. */
static inline WeftState *weft_state_share(WeftState *state)
{
    if (state)
        state->users++;
    return state;
}

static inline void weft_state_drop(WeftParts *parts, WeftState *state)
{
    if (state && !--state->users)
        weft_parts_release(parts, state, sizeof *state + state->size * sizeof *state->words);
}

static inline void weft_version_drop(WeftParts *parts, const WeftStateVersion *version)
{
    weft_state_drop(parts, version->state);
    weft_state_drop(parts, version->earlier);
}

static inline WeftStateVersion weft_version_after(const WeftStateVersion *base, WeftState *state,
                                                  uint32_t frame)
{
    return (WeftStateVersion){state, state ? weft_state_share(base->state) : NULL, frame,
                              frame - base->frame};
}

/* The ghosts with the numbers below this hold a singleton each. */
static inline uint32_t weft_singleton_ghosts(const WeftParts *parts)
{
    return parts->count - parts->first_singleton;
}

/* What a client calls an entity: its ghost's number, and how often that has been given out. */
static inline uint64_t weft_ghost_name(uint32_t number, uint32_t generation)
{
    return number | (uint64_t)generation << WEFT_SLOT_BITS;
}

static inline bool weft_part_is_deadline(const WeftPart *part)
{
    return part->type == &weft_deadline_type;
}

static inline bool weft_part_is_counted(const WeftPart *part)
{
    return part->kind >= WEFT_PART_LIST;
}

static inline size_t weft_part_words(const WeftPart *part, const uint32_t *at)
{
    return weft_part_is_counted(part) ? 1 + (size_t)*at * part->codec.words : part->codec.words;
}

static inline bool weft_state_holds(const WeftState *state, uint32_t index)
{
    return state->words[1 + index / WEFT_GROUP_PARTS] >> index % WEFT_GROUP_PARTS & 1;
}

static inline bool weft_words_equal(const uint32_t *a, const uint32_t *b, size_t count)
{
    size_t same = 0;
    while (same < count && a[same] == b[same])
        same++;
    return same == count;
}

/* Goes through a state's parts in rising order, and must be asked for each that it holds. */
typedef struct WeftPartReader {
    const uint32_t *masks;
    const uint32_t *at;
} WeftPartReader;

static inline WeftPartReader weft_part_reader(const WeftParts *parts, const WeftState *state)
{
    return (WeftPartReader){state->words + 1, state->words + 1 + parts->group_count};
}

/* NULL if it does not hold that part. */
static inline const uint32_t *weft_part_read(WeftPartReader *reader, const WeftPart *part, uint32_t group,
                                             uint32_t bit)
{
    const uint32_t *at = reader->at;
    if (!(reader->masks[group] >> bit & 1))
        return NULL;
    reader->at += weft_part_words(part, at);
    return at;
}

static inline bool weft_part_differs(const WeftPart *part, const uint32_t *a, const uint32_t *b)
{
    return a && b ? !weft_words_equal(a, b, weft_part_words(part, a)) : a != b;
}

#endif
