/* References to rows, while loads change the table. */
#include "../actions.h"
#include "packed_rows.h"

enum { STOCK = GAME_COMPONENT_STOCK, FIRST_ROWS = 3 };

static const char *const keys[] = {"wood", "iron ore", "ash", "coal", "tin", "salt", "clay", "wax"};
static int32_t prices[COUNT(keys)]; /* 0: not loaded */

static void load_rows(size_t first, size_t count)
{
    PricedRow rows[COUNT(keys)];
    for (size_t i = 0; i < count; i++) {
        size_t row = first + count - 1 - i;
        rows[i] = (PricedRow){keys[row], prices[row] = (int32_t)roll(100) + 1, NULL};
    }
    Packed packed = pack_prices("Item", rows, count);
    RETRYING(weft_tables_load_memory(model.manager, packed.bytes, packed.size));
    free(packed.bytes);
}

static void start(void)
{
    memset(prices, 0, sizeof prices);
    load_rows(0, FIRST_ROWS);
}

static void step(void)
{
    size_t first = roll(COUNT(keys));
    if (roll(3))
        act();
    else
        load_rows(first, roll(COUNT(keys) - first) + 1);
}

static void act_on(Shadow *shadow)
{
    if (roll(3) == 0) {
        remove_component(shadow, STOCK);
        return;
    }
    WeftEntity entity = shadow->entity;
    uint64_t value = ++model.last_value;
    GameStock stock = {value, game_item_find(model.world, keys[value % FIRST_ROWS])};
    shadow_write(shadow, STOCK, value);
    RETRYING(game_stock_set(model.world, entity, stock));
}

static void check(const Shadow *shadow)
{
    const GameStock *stock = game_stock_get(model.world, shadow->entity);
    if (shadow->has & BIT(STOCK))
        assert_string_equal(game_item_key(model.world, stock->item), keys[stock->value % FIRST_ROWS]);
}

static void check_rows(void)
{
    for (size_t i = 0; i < COUNT(keys); i++) {
        const GameItem *row = game_item_row(model.world, game_item_find(model.world, keys[i]));
        assert_int_equal(row ? row->price : 0, prices[i]);
    }
}

const Feature tables_feature = {
    .start = start, .step = step, .act = act_on, .check = check, .check_world = check_rows};
