/* UUIDs are saved, and not hashed. */
#include "modules/uuids/uuids.h"
#include "state/save/encode.h"

#include <weft/internal/walk.h>

static void encode_uuids(WeftWriter *writer, const WeftManager *manager)
{
    if (writer->purpose == WEFT_TO_HASH)
        return;
    WeftComponentId id = weft_uuid_column(manager);
    weft_put(writer, weft_uuids(manager)->key[0], 8);
    weft_put(writer, weft_uuids(manager)->key[1], 8);
    weft_put(writer, weft_view(manager, id)->count, 4);
    WeftQuery stored = {&id, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &stored); weft_walk_entity(&walk);) {
        weft_put(writer, walk.slot, 4);
        weft_put_bytes(writer, weft_stored_uuid(manager, walk.slot), sizeof(WeftUuid));
    }
}

const WeftSaver weft_uuids_saver = {.after_entities = encode_uuids};
