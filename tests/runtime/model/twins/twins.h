/* One random game, compiled for a schema with `tracked` and for one without. */
#ifndef TWINS_H
#define TWINS_H

#include "testing.h"

typedef struct Twin {
    void (*start)(uint64_t seed);
    const char *(*step)(void); /* returns what it did */
    void (*stop)(void);
    WeftManager *(*manager)(void);
    const uint64_t *trace; /* a digest of all that the game has been told */
} Twin;

extern const Twin tracked_twin, untracked_twin;

/* audit.c. Since the last call, all that differs in the world must have been stamped. */
void audit_stamps(WeftManager *manager);
void forget_audit(void);

#endif
