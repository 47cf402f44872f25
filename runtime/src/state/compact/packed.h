/* The packed copy of a world's storage. It is built beside the world, so that a failure changes nothing. */
#ifndef WEFT_PACKED_H
#define WEFT_PACKED_H

#include "state/compact/moves.h"

typedef struct WeftPacked {
    WeftManager *storage; /* has only columns, slots and the backlog */
    uint64_t **told;      /* for each listener */
} WeftPacked;

/* Fills a zeroed `packed`. False: out of memory, not yet reported. */
bool weft_packed_build(WeftManager *manager, const WeftMoves *moves, WeftPacked *packed);

/* Makes that the world's content. `packed` is left with whatever the world no longer needs. */
void weft_packed_install(WeftManager *manager, WeftPacked *packed);

/* Call after building, whether or not that failed. */
void weft_packed_release(const WeftManager *manager, WeftPacked *packed);

#endif
