/* The modules' parts in snapshots, diffs, saves and compaction, for code that knows no schema. They are the
 * lists that the generated wrappers pass, so using them links every module's. */
#ifndef WEFT_STATE_TABLES_H
#define WEFT_STATE_TABLES_H

#include <weft/internal/state.h>

/* Each is ended by NULL. */
typedef struct WeftStateTables {
    const WeftSnapshotter *snapshotters[WEFT_MODULE_END];
    const WeftDiffer *differs[WEFT_MODULE_END];
    const WeftSaver *savers[WEFT_MODULE_END];
    const WeftLoader *loaders[WEFT_MODULE_END];
    const WeftCompactor *compactors[WEFT_MODULE_END];
} WeftStateTables;

WeftStateTables weft_state_tables(const WeftSchema *schema);

#endif
