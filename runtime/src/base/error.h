/* Telling the user what failed. These return false, for the caller to pass on. */
#ifndef WEFT_ERROR_H
#define WEFT_ERROR_H

#include <weft/internal/world.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define WEFT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WEFT_PRINTF(text, first)
#endif

void weft_print_error(WeftStatus status, const char *message, void *user);

WEFT_PRINTF(3, 4) bool weft_fail(const WeftManager *manager, WeftStatus status, const char *format, ...);

/* `purpose` completes "out of memory for". */
bool weft_out_of_memory(const WeftManager *manager, const char *purpose);

/* For validation: returns `condition`, and reports the formatted fault if that is false. */
#define WEFT_CHECK(manager, condition, ...) \
    ((condition) || weft_fail(manager, WEFT_ERROR_CORRUPT, __VA_ARGS__))

/* False, and reported, inside a callback that may not change the world. A provisional run is not reported. */
static inline bool weft_require_changeable(const WeftManager *manager)
{
    return !manager->frozen || (!manager->provisional &&
                                weft_fail(manager, WEFT_ERROR_MISUSE,
                                          "cannot change the world from a hook that a restore has called"));
}

/* The same for adding, setting or removing one member. */
static inline bool weft_require_editable(const WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    return weft_require_changeable(manager) ||
           (manager->provisional && manager->can_take_back(manager, id, entity));
}

/* True outside any update and callback. Inside one, reports that `action` is refused. */
bool weft_require_idle(const WeftManager *manager, const char *action);

/* The same for what advances or replaces the state, which is refused too while the world has a driver. */
bool weft_require_undriven(const WeftManager *manager, const char *action);
/* The same for a load, restore, clear or compaction, which some drivers follow. */
bool weft_require_replaceable(const WeftManager *manager, const char *action);

#endif
