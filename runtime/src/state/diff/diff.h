/* A module's part in comparing two worlds. It must compare what its WeftSaver hashes, no more and no less. */
#ifndef WEFT_DIFF_H
#define WEFT_DIFF_H

#include <weft/internal/state.h>

/* Set `out`'s entity and name before comparing. */
typedef struct WeftDiff {
    const WeftManager *a;
    const WeftManager *b;
    const WeftDiffer *const *modules;
    WeftDifference *out;
} WeftDiff;

/* Each returns true once it has described a difference. Either may be NULL. */
struct WeftDiffer {
    uint32_t column_kind;
    bool (*member)(const WeftDiff *diff, WeftComponentId id, uint32_t slot); /* which both worlds hold */
    bool (*globals)(const WeftDiff *diff);
};

/* Completes the difference with this text, and returns true. */
bool weft_diff_report(const WeftDiff *diff, const char *what);

/* These do so, with both values after `what`, if they differ. */
bool weft_diff_entities(const WeftDiff *diff, const char *what, WeftEntity a, WeftEntity b);
bool weft_diff_counts(const WeftDiff *diff, const char *what, uint64_t a, uint64_t b);
bool weft_diff_values(const WeftDiff *diff, const WeftType *type, const void *a, const void *b);

#endif
