/* Internal. Where a world's entities come from. A restore or a load rewinds the creation count, so equal
 * counts name the same entity only as far as two histories agree. */
#ifndef WEFT_INTERNAL_HISTORY_H
#define WEFT_INTERNAL_HISTORY_H

#include <weft/types.h>

/* The entities that one world created in a row, with no restore or load between them. */
typedef struct WeftBranch {
    uint64_t id;
    WeftEntity first; /* the world's `next_handle` before them, */
    WeftEntity end;   /* and after */
    bool needed;      /* scratch, for dropping the others */
} WeftBranch;

enum { WEFT_FEW_BRANCHES = 64, WEFT_KNOWN_SAVES = 8, WEFT_SAVE_BRANCHES = 4, WEFT_KNOWN_RESTORES = 8 };

/* A save holds no history, as equal states must give equal bytes. So the world remembers its latest. */
typedef struct WeftKnownSave {
    uint64_t checksum;
    uint64_t compaction;
    uint32_t count;
    WeftBranch branches[WEFT_SAVE_BRANCHES];
} WeftKnownSave;

/* In a world with stamps: a snapshot that it has restored, named by its world and time; and when it did. */
typedef struct WeftKnownRestore {
    uint64_t world;
    uint64_t taken;
    uint64_t restored;
} WeftKnownRestore;

typedef struct WeftHistory {
    uint64_t last_id;                /* counts on from a random number, so no two worlds give the same id */
    uint64_t compaction;             /* the id of the latest: with the same, an entity has the same slot */
    unsigned long long compacted_at; /* the world's `edits` after its own latest one, for the open loops */
    uint32_t count;                  /* of branches, oldest first */
    bool open;                       /* the last branch is this world's to go on with */
    WeftBranch *many;                /* NULL while `few` will do */
    WeftBranch few[WEFT_FEW_BRANCHES];
    WeftKnownSave saves[WEFT_KNOWN_SAVES]; /* newest first; under the memory's lock */

    /* These are for a world with stamps. */
    uint64_t world_id;
    WeftKnownRestore restores[WEFT_KNOWN_RESTORES];
    uint64_t restore_began; /* the time before all that the restore under way writes; else 0 */
    /* A tracked local value that was not written after that time holds no handle above this one. */
    uint64_t remapped;
    WeftEntity highest_local;
} WeftHistory;

#endif
