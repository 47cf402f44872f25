/* UUIDs are saved, and not hashed. */
#include "modules/uuids/uuids.h"
#include "state/save/encode.h"

#include <weft/internal/walk.h>

static void encode_uuids(WeftWriter *writer, const WeftManager *manager)
{
    if (writer->purpose == WEFT_TO_HASH)
        return;
    WeftComponentId id = weft_uuid_column(manager);
    weft_put(writer, weft_uuids(manager)->keys.key[0], 8);
    weft_put(writer, weft_uuids(manager)->keys.key[1], 8);
    weft_put(writer, weft_view(manager, id)->count, 4);
    WeftQuery stored = {&id, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &stored); weft_walk_entity(&walk);) {
        weft_put(writer, walk.slot, 4);
        weft_put_bytes(writer, weft_stored_uuid(manager, walk.slot), sizeof(WeftUuid));
    }
}

static void encode_later_keys(WeftWriter *writer, const WeftManager *manager)
{
    const WeftUuidKeys *keys = &weft_uuids(manager)->keys;
    size_t used = writer->purpose == WEFT_TO_HASH ? 0 : keys->later_count;
    for (size_t i = 0; i < used && keys->later[i].first < manager->next_handle; i++) {
        weft_put(writer, keys->later[i].first, 8);
        weft_put(writer, keys->later[i].key, 8);
    }
}

const WeftSaver weft_uuids_saver = {
    .section_name = "uuid_keys", .section = encode_later_keys, .after_entities = encode_uuids};
