/* Crops that ripen later, and water that dries up by itself. Nothing here counts down. */
#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Harvest, it)
{
    bool watered = game_watered_has(it.world, it.ripen->crop);
    printf("  %s is ripe, and %s\n", game_crop_get(it.world, it.ripen->crop)->name,
           watered ? "juicy" : "dry");
}

static WeftEntity sow(GameWorld *world, GameCrop crop, float seconds)
{
    WeftEntity entity = game_entity_create(world);
    crop.ripening = game_ripen_emit_after(world, (GameRipen){entity}, seconds);
    game_crop_set(world, entity, crop);
    game_watered_add_for(world, entity, 2.5F);
    return entity;
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;
    WeftEntity wheat = sow(world, (GameCrop){.name = "wheat"}, 3);
    WeftEntity weed = sow(world, (GameCrop){.name = "weed"}, 1);
    sow(world, (GameCrop){.name = "cress"}, 2);

    game_ripen_cancel(world, game_crop_get(world, weed)->ripening);
    game_entity_destroy(world, weed);

    for (int second = 0; second < 3; second++) {
        float left = game_watered_time_left(world, wheat);
        printf("The wheat has water for %.1f seconds\n", (double)left);
        game_update(world, 1);
    }
    game_world_destroy(world);
    return 0;
}
