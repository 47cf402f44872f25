/* Internal. The entities' UUIDs. */
#ifndef WEFT_INTERNAL_UUIDS_H
#define WEFT_INTERNAL_UUIDS_H

#include <weft/internal/budget.h>
#include <weft/internal/state.h>

WEFT_BEGIN_C

typedef struct WeftUuidTable {
    WeftComponentId column; /* hidden; holds the UUIDs that the user gave */
} WeftUuidTable;

/* Per slot a UUID and two places in their index. */
#define WEFT_UUID_BYTES(blocks) ((blocks)*64 * (16 + 8))

/* Per slot a stored UUID, or else a later key. */
#define WEFT_SAVE_UUID_BYTES(blocks) ((blocks)*64 * (4 + 16) + 64)

WeftEntity weft_uuid_add(WeftManager *manager, WeftUuid uuid);
WeftEntity weft_uuid_find(const WeftManager *manager, WeftUuid uuid);
WeftUuid weft_uuid_of(const WeftManager *manager, WeftEntity entity);

extern const WeftModuleOps weft_uuids_module;
extern const WeftSnapshotter weft_uuids_snapshotter;
extern const WeftSaver weft_uuids_saver;
extern const WeftLoader weft_uuids_loader;

WEFT_END_C
#endif
