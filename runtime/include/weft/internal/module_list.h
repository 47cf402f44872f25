/* Internal. The list of modules: the one place in the core that names them. */
#ifndef WEFT_INTERNAL_MODULE_LIST_H
#define WEFT_INTERNAL_MODULE_LIST_H

/* Each has a folder of its name in runtime/src/modules/. They are created and called in this order. One that
 * is stateless is never created, and has nothing to validate. The inspector is a library of its own, and
 * keeps its state outside the world. */
#define WEFT_MODULES(X, STATELESS) \
    X(UUIDS, uuids)                \
    X(EVENTS, events)              \
    X(RELATIONS, relations)        \
    X(LINKS, links)                \
    X(STATES, states)              \
    X(LISTS, lists)                \
    X(ORDERING, ordering)          \
    X(CHANGES, changes)            \
    X(WATCHES, watches)            \
    X(KEYS, keys)                  \
    X(PLACES, places)              \
    STATELESS(LOCALS, locals)      \
    X(COPIES, copies)              \
    X(SCENES, scenes)              \
    STATELESS(PROGRAM, program)    \
    X(COMMANDS, commands)          \
    X(TIMING, timing)              \
    X(THREADS, threads)            \
    STATELESS(INSPECTOR, inspector)

#define WEFT_MODULE_ID(ID, name) WEFT_MODULE_##ID,
typedef enum WeftModuleId {
    WEFT_NO_MODULE,
    WEFT_MODULES(WEFT_MODULE_ID, WEFT_MODULE_ID) WEFT_MODULE_END
} WeftModuleId;
#undef WEFT_MODULE_ID

#endif
