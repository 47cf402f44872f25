/* A whole world without the generated types. <weft/reflect.h> includes this. */
#ifndef WEFT_MANAGER_CALLS_H
#define WEFT_MANAGER_CALLS_H

#include <weft/state.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each weft_manager_ call acts as the game_world_ call of the same name. */

void *weft_manager_user(const WeftManager *manager);
bool weft_manager_clearing(const WeftManager *manager);
bool weft_manager_loading(const WeftManager *manager);
void weft_manager_clear(WeftManager *manager);
void weft_manager_restart(WeftManager *manager);
void weft_manager_recover(WeftManager *manager);
void weft_manager_destroy(WeftManager *manager);

typedef void WeftMoved(WeftManager *manager, WeftEntity from, WeftEntity to, void *user);

/* `moved` may be NULL. */
WeftStatus weft_manager_compact(WeftManager *manager, WeftMoved *moved, void *user);

/* ---- Hashes and snapshots */

uint64_t weft_manager_hash(const WeftManager *manager);
/* Worlds of two schemas are misuse, and count as different. */
bool weft_manager_diff(const WeftManager *a, const WeftManager *b, WeftDifference *out);

WeftSnapshot *weft_snapshot_create(WeftManager *manager);
void weft_snapshot_destroy(WeftSnapshot *snapshot);
/* Gives a new snapshot room for that many bytes. */
bool weft_snapshot_reserve(WeftManager *manager, WeftSnapshot *snapshot, size_t size);
WeftStatus weft_manager_take_snapshot(WeftManager *manager, WeftSnapshot *snapshot);
WeftStatus weft_manager_take_snapshot_for_save(WeftManager *manager, WeftSnapshot *snapshot);
WeftStatus weft_manager_restore_snapshot(WeftManager *manager, const WeftSnapshot *snapshot);

/* As the game_snapshot_ calls of these names. Any thread may call them. */
WeftStatus weft_snapshot_hash(const WeftSnapshot *snapshot, uint64_t *hash);
WeftStatus weft_snapshot_save(const WeftSnapshot *snapshot, const char *path);
WeftStatus weft_snapshot_save_memory(const WeftSnapshot *snapshot, WeftBuffer *buffer);

/* ---- Saves */

WeftStatus weft_manager_save(WeftManager *manager, const char *path);
WeftStatus weft_manager_save_memory(WeftManager *manager, WeftBuffer *buffer);
WeftStatus weft_manager_save_entities(WeftManager *manager, const WeftEntity *entities, size_t count,
                                      WeftBuffer *buffer);
/* Gives an empty buffer room for that many bytes. */
bool weft_save_reserve(WeftManager *manager, WeftBuffer *buffer, size_t size);
void weft_buffer_release(WeftManager *manager, WeftBuffer *buffer);

WeftStatus weft_manager_load(WeftManager *manager, const char *path);
WeftStatus weft_manager_load_memory(WeftManager *manager, const void *data, size_t size);

typedef struct WeftMergeDesc {
    WeftMoved *placed; /* may be NULL */
    void *user;
    bool keep_uuids;
} WeftMergeDesc;

/* `desc` may be NULL. */
WeftStatus weft_manager_merge(WeftManager *manager, const void *data, size_t size, const WeftMergeDesc *desc);

#ifdef __cplusplus
}
#endif
#endif
