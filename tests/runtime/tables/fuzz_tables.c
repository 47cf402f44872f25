/* Loads any bytes as tables, over some rows, and uses those that are accepted. */
#include "bodies.h"
#include "carry.h"
#include "fuzzing.h"
#include "packed_rows.h"

static uint64_t digests(WeftManager *manager)
{
    uint64_t sum = 0;
    for (WeftTableId table = 1; weft_table_name(manager, table); table++)
        sum += weft_table_digest(manager, table);
    return sum;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const PricedRow rows[] = {{"ash", 1, "soot"}, {"wood", 2, NULL}};
    GameWorld *world = game_world_create(&desc);
    WeftManager *manager = game_world_manager(world);
    Packed first = pack_prices("Item", rows, 2);
    REQUIRE(weft_tables_load_memory(manager, first.bytes, first.size) == WEFT_OK);
    unsigned char *bytes = sealed_copy(data, size);
    bool loaded = weft_tables_load_memory(manager, bytes, size) == WEFT_OK;
    if (loaded)
        weft_tables_load_memory(manager, bytes, size);
    free(bytes);
    free(first.bytes);
    REQUIRE(weft_world_validate(manager));
    REQUIRE(loaded || (game_item_count(world) == 2 && game_item_row(world, 2)->price == 2));
    GameWorld *next = game_world_create(&desc);
    REQUIRE(weft_carry_state(manager, game_world_manager(next)));
    REQUIRE(digests(manager) == digests(game_world_manager(next)));
    for (GamePrefab_Id id = 1; id <= game_prefab_count(next); id++)
        game_prefab_spawn(next, id);
    REQUIRE(weft_world_validate(game_world_manager(next)));
    game_world_destroy(next);
    game_world_destroy(world);
    return 0;
}
