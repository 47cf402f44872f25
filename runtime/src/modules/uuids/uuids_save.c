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

static void encode_section(WeftWriter *writer, const WeftManager *manager)
{
    if (writer->purpose == WEFT_TO_HASH)
        return;
    const WeftUuidKeys *keys = &weft_uuids(manager)->keys;
    size_t key_count = weft_uuid_keys_reached(keys, manager->next_handle - 1);
    WeftOrigins origins = weft_origins(manager);
    size_t first = 0;
    while (first < origins.count && !weft_alive(manager, weft_origin_handle(&origins.all[first])))
        first++;
    if (!key_count && first == origins.count)
        return;
    weft_put(writer, key_count, 4);
    for (size_t i = 0; i < key_count; i++) {
        weft_put(writer, keys->later[i].first, 8);
        weft_put(writer, keys->later[i].key, 8);
    }
    for (size_t i = first; i < origins.count; i++) {
        if (weft_alive(manager, weft_origin_handle(&origins.all[i])))
            memcpy(weft_room(writer, sizeof(WeftOrigin)), &origins.all[i], sizeof(WeftOrigin));
    }
}

const WeftSaver weft_uuids_saver = {
    .section_name = "uuids", .section = encode_section, .after_entities = encode_uuids};
