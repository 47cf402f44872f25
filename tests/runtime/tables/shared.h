#ifndef SHARED_H
#define SHARED_H

#include "bodies.h"
#include "packed_rows.h"
#include "world_fixture.h"

#define MANAGER game_world_manager(world)
#define ITEM(key) game_item_find(world, key)
#define PINNED(name) WEFT_TEST_SOURCE_DIR "/" name

static inline WeftStatus load_packed(GameWorld *into, Packed packed)
{
    WeftStatus status = weft_tables_load_memory(game_world_manager(into), packed.bytes, packed.size);
    free(packed.bytes);
    return status;
}

#define LOAD_ITEMS(into, ...) \
    load_packed(into, pack_prices("Item", (PricedRow[]){__VA_ARGS__}, COUNT(((PricedRow[]){__VA_ARGS__}))))

static inline void load_rules(GameWorld *into)
{
    assert_int_equal(weft_tables_load(game_world_manager(into), "rules.scene"), WEFT_OK);
}

static inline WeftEntity make(GameWorld *in, const char *text)
{
    WeftEntity entity = game_entity_create(in);
    assert_int_equal(weft_entity_parse(game_world_manager(in), entity, text), WEFT_OK);
    return entity;
}

static inline const char *text_of(GameWorld *in, WeftEntity entity)
{
    static char text[512];
    weft_entity_format(game_world_manager(in), entity, text, sizeof text);
    return strchr(text, ' ') + 1;
}

int test_loading(void);
int test_references(void);
int test_updates(void);
int test_saving(void);

#endif
