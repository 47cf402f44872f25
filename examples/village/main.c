/* Lists, text, links with data, states and disabling. A rollback brings all of them back. */
#include "game.weft.h"

#include <stdio.h>
#include <string.h>

GAME_SYSTEM(Harvest, it)
{
    game_basket_push(it.world, it.entity, GAME_CROP_WHEAT);
    if (it.basket->count == 2)
        game_resting_add(it.world, it.entity); /* and so is no longer Farming */
}

static WeftEntity settle(GameWorld *world, const char *name)
{
    WeftEntity villager = game_villager_spawn(world, NULL);
    game_name_assign(world, villager, name, strlen(name));
    return villager;
}

static void describe(GameWorld *world, WeftEntity villager)
{
    bool rests = game_activity_get(world, villager) == GAME_COMPONENT_RESTING;
    printf("%s %s, with", game_name_get(world, villager)->items, rests ? "rests" : "farms");

    const GameBasket *basket = game_basket_get(world, villager);
    for (size_t i = 0; i < basket->count; i++)
        printf(" %s", basket->items[i] == GAME_CROP_WHEAT ? "wheat" : "beans");
    puts(basket->count ? "" : " nothing");

    GAME_EACH_TARGET (world, Likes, villager, it) {
        printf("  likes %s by %d\n", game_name_get(world, it.entity)->items, it.likes->amount);
    }
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    WeftEntity ann = settle(world, "Ann");
    WeftEntity bob = settle(world, "Bob");
    WeftEntity cleo = settle(world, "Cleo");
    game_basket_push(world, ann, GAME_CROP_BEANS);
    game_likes_set(world, ann, bob, (GameLikes){.amount = 3});
    game_likes_set(world, ann, cleo, (GameLikes){.amount = 5});

    WeftSnapshot *morning = game_snapshot_create(world);
    if (!morning || game_snapshot_take(world, morning) != WEFT_OK)
        return 1;

    game_away_add(world, bob); /* Harvest passes him by */
    game_update(world, 1);
    game_entity_destroy(world, cleo);
    describe(world, ann);
    describe(world, bob);

    puts("back to the morning:");
    if (game_snapshot_restore(world, morning) != WEFT_OK)
        return 1;
    describe(world, ann);

    game_snapshot_destroy(morning);
    game_world_destroy(world);
}
