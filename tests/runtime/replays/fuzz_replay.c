/* Any file is refused with the world unchanged, or plays and can be sought in. */
#include "fuzzing.h"
#include "modules/sessions/replay_format.h"
#include "rules.h"

#include <weft/scene.h>

/* Gives good checksums to the header, the parts and the saves, as far as their lengths hold. */
static void seal_replay(unsigned char *bytes, size_t size)
{
    enum { OVERHEAD = WEFT_PART_HEAD_SIZE + WEFT_CHECKSUM_SIZE };
    size_t at = size >= WEFT_HEADER_SIZE ? (size_t)weft_little_get(bytes + WEFT_MAGIC_SIZE + 4, 8) : 0;
    if (at > size)
        return;
    reseal(bytes, at);
    while (size - at >= OVERHEAD) {
        unsigned char *part = bytes + at;
        size_t body = (size_t)weft_little_get(part + 5, 4);
        if (body > size - at - OVERHEAD)
            return;
        size_t summed = WEFT_PART_HEAD_SIZE + (weft_part_is_save(*part) ? 0 : body);
        weft_little_put(part + summed, weft_checksum_end(weft_checksum_begin(), part, summed), 8);
        if (weft_part_is_save(*part))
            reseal(part + OVERHEAD, body);
        at += OVERHEAD + body;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned char *bytes = memcpy(malloc(size + !size), data, size);
    seal_replay(bytes, size);
    FILE *file = fopen("fuzzed.replay", "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    free(bytes);

    GameWorld *world = game_world_create(&desc);
    REQUIRE(weft_tables_load(game_world_manager(world), "items.scene") == WEFT_OK);
    uint64_t hash = game_world_hash(world);
    WeftSession *session = game_replay_open(world, "fuzzed.replay");
    REQUIRE(session || game_world_hash(world) == hash);
    if (session) {
        WeftReplayInfo info = weft_session_replay_info(session);
        const uint32_t frames[] = {info.end, info.first + (info.end - info.first) / 4, info.first};
        for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
            REQUIRE(weft_session_seek(session, frames[i]) != WEFT_OK ||
                    weft_session_frame(session) == frames[i]);
            weft_session_step(session, NULL);
        }
    }
    REQUIRE(weft_world_validate(game_world_manager(world)));
    weft_session_destroy(session);
    game_world_destroy(world);
    return 0;
}
