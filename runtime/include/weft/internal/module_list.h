/* Internal. The one list of modules, which the generator reads too. */
#ifndef WEFT_INTERNAL_MODULE_LIST_H
#define WEFT_INTERNAL_MODULE_LIST_H

#include <stdint.h>

/* Each has a folder of its name, and they are created and called in this order. "yes" means that the folder
 * defines that part, as weft_<name>_<part>. "all" is the same for a part that has a fixed place in every
 * save, even if the schema does not use the module. */
/* clang-format off */
#define WEFT_MODULES(X)                                                                    \
    /* id          name         snapshotter  differ  saver  loader  compactor  validate */ \
    X(TABLES,      tables,      yes,         no,     no,    no,     no,        yes)        \
    X(UUIDS,       uuids,       yes,         no,     all,   all,    yes,       yes)        \
    X(EVENTS,      events,      yes,         yes,    all,   all,    no,        yes)        \
    X(RELATIONS,   relations,   yes,         yes,    all,   all,    yes,       yes)        \
    X(LINKS,       links,       yes,         yes,    yes,   yes,    yes,       yes)        \
    X(STATES,      states,      no,          no,     no,    yes,    no,        yes)        \
    X(LISTS,       lists,       yes,         no,     no,    yes,    yes,       yes)        \
    X(ORDERING,    ordering,    no,          no,     no,    no,     yes,       yes)        \
    X(VIA,         via,         no,          no,     no,    no,     no,        yes)        \
    X(TRACKING,    tracking,    no,          no,     no,    no,     yes,       yes)        \
    X(CHANGES,     changes,     no,          no,     yes,   yes,    no,        yes)        \
    X(WATCHES,     watches,     no,          no,     no,    no,     yes,       yes)        \
    X(KEYS,        keys,        yes,         no,     no,    yes,    yes,       yes)        \
    X(PLACES,      places,      yes,         no,     yes,   yes,    yes,       yes)        \
    X(TIMERS,      timers,      yes,         yes,    yes,   yes,    yes,       yes)        \
    X(LOCALS,      locals,      yes,         no,     no,    no,     no,        no)         \
    X(COPIES,      copies,      yes,         no,     yes,   yes,    yes,       yes)        \
    X(SCENES,      scenes,      no,          no,     no,    no,     no,        yes)        \
    X(SESSIONS,    sessions,    no,          no,     no,    no,     no,        yes)        \
    X(REPLICATION, replication, no,          no,     no,    no,     no,        no)         \
    X(PROGRAM,     program,     no,          no,     no,    no,     no,        no)         \
    X(COMMANDS,    commands,    no,          no,     no,    no,     no,        yes)        \
    X(TIMING,      timing,      no,          no,     no,    no,     no,        yes)        \
    X(THREADS,     threads,     no,          no,     no,    no,     no,        yes)        \
    X(INSPECTOR,   inspector,   no,          no,     no,    no,     no,        no)
/* clang-format on */

/* WEFT_IF_##answer keeps its argument unless the list says "no". */
#define WEFT_IF_no(code)
#define WEFT_IF_yes(code) code
#define WEFT_IF_all(code) code

#define WEFT_MODULE_ID(ID, ...) WEFT_MODULE_##ID,
typedef enum WeftModuleId { WEFT_NO_MODULE, WEFT_MODULES(WEFT_MODULE_ID) WEFT_MODULE_END } WeftModuleId;
#undef WEFT_MODULE_ID

typedef uint32_t WeftModuleSet; /* a bit for each WeftModuleId */

#endif
