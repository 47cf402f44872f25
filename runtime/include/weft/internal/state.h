/* Internal. Snapshots, hashes, comparisons, saves and compaction. */
#ifndef WEFT_INTERNAL_STATE_H
#define WEFT_INTERNAL_STATE_H

#include <weft/internal/world.h>

WEFT_BEGIN_C

/* A module's part in each operation is a table of its own, and the caller lists those that its schema needs,
 * ended by NULL. So a game links only the operations that it calls, for the modules that it uses. */
typedef struct WeftSnapshotter WeftSnapshotter;
typedef struct WeftDiffer WeftDiffer;
typedef struct WeftSaver WeftSaver;
typedef struct WeftLoader WeftLoader;
typedef struct WeftCompactor WeftCompactor;

/* Only those that the list of modules names are defined. */
#define WEFT_DECLARE_PARTS(ID, name, ...)                   \
    extern const WeftSnapshotter weft_##name##_snapshotter; \
    extern const WeftDiffer weft_##name##_differ;           \
    extern const WeftSaver weft_##name##_saver;             \
    extern const WeftLoader weft_##name##_loader;           \
    extern const WeftCompactor weft_##name##_compactor;
WEFT_MODULES(WEFT_DECLARE_PARTS)
#undef WEFT_DECLARE_PARTS

WeftStatus weft_snapshot_take(WeftManager *manager, const WeftSnapshotter *const *modules,
                              WeftSnapshot *snapshot);
WeftStatus weft_snapshot_take_for_save(WeftManager *manager, const WeftSnapshotter *const *modules,
                                       WeftSnapshot *snapshot);
WeftStatus weft_snapshot_restore(WeftManager *manager, const WeftSnapshotter *const *modules,
                                 const WeftSnapshot *snapshot);

/* What it takes to encode a snapshot, and the schema whose parts those are. */
typedef struct WeftSnapshotParts {
    const WeftSchema *schema;
    const WeftSnapshotter *const *snapshotters;
    const WeftSaver *const *savers;
} WeftSnapshotParts;

WeftStatus weft_snapshot_hash_with(const WeftSnapshotParts *parts, const WeftSnapshot *snapshot,
                                   uint64_t *hash);
WeftStatus weft_snapshot_save_with(const WeftSnapshotParts *parts, const WeftSnapshot *snapshot,
                                   const char *path);
WeftStatus weft_snapshot_save_memory_with(const WeftSnapshotParts *parts, const WeftSnapshot *snapshot,
                                          WeftBuffer *buffer);

uint64_t weft_world_hash(const WeftManager *manager, const WeftSaver *const *modules);
bool weft_world_diff(const WeftManager *a, const WeftManager *b, const WeftDiffer *const *modules,
                     WeftDifference *out);

WeftStatus weft_world_save(WeftManager *manager, const WeftSaver *const *modules, const char *path);
WeftStatus weft_world_save_memory(WeftManager *manager, const WeftSaver *const *modules, WeftBuffer *buffer);
WeftStatus weft_world_load(WeftManager *manager, const WeftLoader *const *modules, const char *path);
WeftStatus weft_world_load_memory(WeftManager *manager, const WeftLoader *const *modules, const void *data,
                                  size_t size);

WeftStatus weft_world_compact(WeftManager *manager, const WeftCompactor *const *modules, WeftMoved *moved,
                              void *user);

WEFT_END_C
#endif
