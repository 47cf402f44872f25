/* Keeping a world's history, and comparing it with that of a snapshot or a save. None of this can fail. */
#ifndef WEFT_HISTORY_H
#define WEFT_HISTORY_H

#include <weft/internal/world.h>

/* The history of one state. It may leave out branches that have no live entity there. */
typedef struct WeftPast {
    const WeftBranch *branches;
    uint32_t count;
    uint64_t compaction;
} WeftPast;

/* That of the world as it is. Good until the next call here. */
WeftPast weft_history_now(WeftManager *manager);

/* How many branches the world has room for. */
uint32_t weft_history_room(const WeftManager *manager);

/* Below the handle returned, a creation count means the same entity in the world and in that state. */
WeftEntity weft_history_shared(const WeftManager *manager, WeftPast past);

/* Call these once the world has been compacted, restored to that state, or saved with that checksum. */
void weft_history_compacted(WeftManager *manager);
void weft_history_restored(WeftManager *manager, WeftPast past);
void weft_history_saved(WeftManager *manager, uint64_t checksum);
/* The same for a save of a state with that past. Any thread may call it. */
void weft_history_saved_past(WeftManager *manager, WeftPast past, uint64_t checksum);

/* What the world remembers of a save. One that it does not remember has nothing in common with any other. */
WeftKnownSave weft_history_of_save(const WeftManager *manager, uint64_t checksum, WeftEntity next_handle);
void weft_history_loaded(WeftManager *manager, const WeftKnownSave *save);

static inline WeftPast weft_past_of_save(const WeftKnownSave *save)
{
    return (WeftPast){save->branches, save->count, save->compaction};
}

/* Names the world, among all that there are and have been. */
uint64_t weft_history_world_id(WeftManager *manager);

/* For the state that a world had at a time of its stamps: when this one had it too, if its stamps tell of all
 * since; else 0. And the note that it has that state again. */
WeftTime weft_history_equal_at(const WeftManager *manager, uint64_t world, WeftTime time);
void weft_history_became_equal(WeftManager *manager, uint64_t world, WeftTime time, WeftTime now);

/* For a reload: `to` has been given the entities of `from`, and is to know its snapshots and saves. */
void weft_history_hand_over(WeftManager *from, WeftManager *to);

#endif
