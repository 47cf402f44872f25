/* Internal. Snapshots, hashes, comparisons and saves. */
#ifndef WEFT_INTERNAL_STATE_H
#define WEFT_INTERNAL_STATE_H

#include <weft/internal/world.h>

WEFT_BEGIN_C

WeftSnapshot *weft_snapshot_create(WeftManager *manager);
void weft_snapshot_destroy(WeftSnapshot *snapshot);
WeftStatus weft_snapshot_take(WeftManager *manager, WeftSnapshot *snapshot);
WeftStatus weft_snapshot_restore(WeftManager *manager, const WeftSnapshot *snapshot);

uint64_t weft_world_hash(const WeftManager *manager);
bool weft_world_diff(const WeftManager *a, const WeftManager *b, WeftDifference *out);

WeftStatus weft_world_save(WeftManager *manager, const char *path);
WeftStatus weft_world_save_memory(WeftManager *manager, WeftBuffer *buffer);
void weft_buffer_release(WeftManager *manager, WeftBuffer *buffer);
WeftStatus weft_world_load(WeftManager *manager, const char *path);
WeftStatus weft_world_load_memory(WeftManager *manager, const void *data, size_t size);

WEFT_END_C
#endif
