/* A mirror is a copy of a world's state, and a delta is what takes a mirror from one state to another.
 * Columns, lists and singletons are compared where they lie, so that an entity which comes or a list which
 * grows moves nothing else.
 *
 * A recording compares the world with its mirror after whatever may write; after a parallel system, only what
 * that declares. A seek replays into a second mirror, lays that out as a snapshot, and restores it to the
 * game or else to a bare world. A history replays too, and encodes the entity after each cause. */
#ifndef WEFT_INSPECTOR_MIRROR_H
#define WEFT_INSPECTOR_MIRROR_H

#include "inspector/message.h"
#include "state/snapshot/snapshot.h"

/* Start it zeroed. */
typedef struct WeftMirror {
    /* A bare world. Only its columns, lists, singletons and records of links are kept up. */
    WeftManager *world;
    WeftOut *sections; /* all else that a snapshot has */
    uint32_t section_count;
} WeftMirror;

/* Each module's bytes follow these, and then its arrays. */
enum { WEFT_SECTION_BLOCK_TYPES, WEFT_SECTION_COUNTERS, WEFT_SECTION_HISTORY, WEFT_MODULE_SECTIONS };

/* A delta is a row of steps. Each is one of these bytes, and then varints. */
typedef enum WeftDeltaStep {
    WEFT_DELTA_CAUSE,   /* a WeftCause, and a system's name as text; it holds until the next */
    WEFT_DELTA_CLEAR,   /* no column has members */
    WEFT_DELTA_MEMBERS, /* column, block, the bits that flip; then the values of those that join */
    WEFT_DELTA_CHUNKS,  /* column; then changed words, counted over all its chunks */
    WEFT_DELTA_BYTES /* a WeftStore, its size, how much is kept; then that part's changed words, and the rest
                      */
} WeftDeltaStep;

/* A changed word of 8 bytes is stored as its XOR with the old one. A lead byte has the count of bytes that
 * follow for each half, in 3 bits each, and then how many words were passed over. A zero ends the words. */
enum { WEFT_LONG_GAP = 3 /* a varint follows the lead */ };

/* Bytes that are in no chunk. */
typedef struct WeftStore {
    enum { WEFT_STORE_VALUE, WEFT_STORE_SINGLETON, WEFT_STORE_LINKS, WEFT_STORE_SECTION } kind;
    uint32_t id;    /* of a column, a singleton, a relation among those with many targets, or a section */
    uint32_t index; /* a slot, or a page of links */
} WeftStore;

typedef struct WeftStoredBytes {
    unsigned char *bytes;
    size_t size;
} WeftStoredBytes;

/* mirror.c. A bare world with the same schema and rows, which reports no errors; or NULL. */
WeftManager *weft_bare_twin(const WeftManager *game);

/* All that return false have run out of memory, and leave a mirror that is fit only to be freed. */
bool weft_mirror_init(WeftMirror *mirror, const WeftManager *game, const WeftSnapshotter *const *modules);
void weft_mirror_free(WeftMirror *mirror);
void weft_mirror_clear(WeftMirror *mirror);
/* A list that joins is empty, and any other value is not set. */
bool weft_mirror_set_members(WeftMirror *mirror, WeftComponentId id, uint32_t block, uint64_t mask);
/* For any store but a section, in any world. A list gives its items. */
WeftStoredBytes weft_stored_bytes(const WeftManager *world, WeftStore store);
WeftStoredBytes weft_mirror_bytes(const WeftMirror *mirror, WeftStore store);
bool weft_mirror_resize(WeftMirror *mirror, WeftStore store, size_t size);
/* Applies the steps of a delta, up to its next cause or its end. */
bool weft_mirror_apply(WeftMirror *mirror, WeftIn *delta);

/* delta.c. Each of these brings a part of the mirror up to date, and adds that to the delta. */
typedef struct WeftDelta {
    WeftMirror *mirror;
    WeftOut *out; /* fails if memory runs out, there or in the mirror */
    bool whole;   /* it starts from a mirror that was cleared */
} WeftDelta;

/* With a `since` other than 0, the two were equal at that time of the world's stamps. */
void weft_delta_column(const WeftDelta *delta, const WeftManager *from, WeftComponentId id, WeftTime since);
void weft_delta_singleton(const WeftDelta *delta, const WeftManager *from, uint32_t id, WeftTime since);
void weft_delta_bytes(const WeftDelta *delta, WeftStore store, const void *bytes, size_t size);
void weft_delta_mirror(const WeftDelta *delta, const WeftMirror *from);

/* sections.c. Where the modules put their parts, to be compared. Start it zeroed, but for the memories. */
typedef struct WeftSectionScratch {
    WeftOut bytes;
    unsigned char *arrays; /* in the same memory. They stay, so a module copies only what was written. */
    size_t top;
} WeftSectionScratch;

uint32_t weft_section_count(const WeftSchema *schema, const WeftSnapshotter *const *modules);
void weft_delta_sections(const WeftDelta *delta, WeftManager *from, const WeftSnapshotter *const *modules,
                         WeftSectionScratch *scratch, WeftTime since);
/* Makes the snapshot that the mirrored world would have given. */
bool weft_mirror_to_snapshot(WeftMirror *mirror, const WeftSnapshotter *const *modules,
                             WeftSnapshot *snapshot);

#endif
