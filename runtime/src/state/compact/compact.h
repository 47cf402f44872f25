/* A module's part in compaction. Its columns are moved like any other, and their values are its own to mend.
 */
#ifndef WEFT_COMPACT_H
#define WEFT_COMPACT_H

#include "state/compact/moves.h"

#include <weft/internal/state.h>

struct WeftCompactor {
    /* Does what can fail, before anything has moved, and changes nothing. It may leave one allocation in
     * `prepared`. False: out of memory, not yet reported. May be NULL. */
    bool (*prepare)(WeftManager *manager, const WeftMoves *moves, void **prepared);
    /* The entities have moved. Whatever is in `prepared` afterwards is released. */
    void (*finish)(WeftManager *manager, const WeftMoves *moves, void **prepared);
    /* In place of `finish`, if anything has failed; `prepare` may not have been called. May be NULL. */
    void (*cancel)(WeftManager *manager);
};

#endif
