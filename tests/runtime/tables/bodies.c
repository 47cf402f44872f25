#include "bodies.h"

void (*on_key)(const char *key);

static void tell(const GameWorld *world, GameItem_Id item)
{
    if (on_key)
        on_key(game_item_key(world, item) ? game_item_key(world, item) : "-");
}

GAME_SYSTEM(Appraise, it)
{
    const GameItem *item = game_item_row(it.item_map, it.carries->item);
    it.worth->coins = item ? item->price : 0;
}

GAME_SYSTEM(List, it)
{
    tell(it.world, it.carries->item);
}

GAME_SYSTEM(Hear, it)
{
    tell(it.world, it.found->item);
}

GAME_SYSTEM(Notice, it)
{
    tell(it.world, it.sign->shows);
}

bool game_chest_on_create(GameWorld *world, WeftEntity entity, const GameChest *values)
{
    return game_carries_set(world, entity, (GameCarries){values->args.holds}) != NULL;
}
