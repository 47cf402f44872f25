/* Farmers sow, and reap what has ripened near them. */
#include "game.weft.h"

#include <weft/math.h>

GAME_SYSTEM(Arrive, it)
{
    bool has_farmer[3] = {false};
    GAME_EACH (it.world, Owner, farmer) {
        has_farmer[farmer.owner->player] = true;
        if (!it.players->present[farmer.owner->player])
            game_entity_destroy(it.world, farmer.entity);
    }
    for (uint8_t player = 0; player < 3; player++) {
        if (!it.players->present[player] || has_farmer[player])
            continue;
        WeftEntity farmer = game_entity_create(it.world);
        game_owner_set(it.world, farmer, (GameOwner){player});
        game_position_set(it.world, farmer, (GamePosition){player, 0});
        game_farmer_set(it.world, farmer, (GameFarmer){.luck = weft_random_seed(player)});
        game_basket_add(it.world, farmer);
    }
}

GAME_SYSTEM(Work, it)
{
    GamePad pad = it.players->input[it.owner->player];
    float speed = game_haste_has(it.world, it.entity) ? 0.25F : 0.125F;
    it.position->x += (float)pad.dx * speed * weft_cosf(weft_random_float(&it.farmer->luck));
    it.position->y += (float)pad.dy * speed;
    game_tiles_put(it.world, (size_t)weft_random_range(&it.farmer->luck, 0, 255), (uint8_t)pad.dx);
    if (pad.sow) {
        WeftEntity crop = game_entity_create(it.world);
        float seconds = game_seed_row(it.world, pad.sow)->ripens;
        WeftTimer ripening = game_ripen_emit_after(it.world, (GameRipen){crop}, seconds);
        game_position_set(it.world, crop, *it.position);
        game_crop_set(it.world, crop, (GameCrop){pad.sow, ripening});
        game_sown_by_link(it.world, crop, it.entity);
        game_tends_set(it.world, it.entity, crop, (GameTends){it.totals->days});
    }
    if (game_crop_has(it.world, pad.weed))
        game_ripen_cancel(it.world, game_crop_get(it.world, pad.weed)->ripening);
    GAME_EACH_NEAR (it.near_map, Near, crop, it.position->x, it.position->y, 1)
        game_harvest_emit(it.world, (GameHarvest){crop.entity, it.entity});
}

GAME_SYSTEM(Grow, it)
{
    if (game_entity_alive(it.world, it.ripen->crop))
        game_ripe_add(it.world, it.ripen->crop);
}

GAME_SYSTEM(Reap, it)
{
    WeftEntity farmer = it.harvest->by;
    const GameCrop *crop = game_crop_get(it.world, it.harvest->crop);
    if (!crop)
        return;
    game_basket_push(it.world, farmer, crop->seed);
    game_farmer_get(it.world, farmer)->gold += game_seed_row(it.world, crop->seed)->price;
    game_haste_add_for(it.world, farmer, 0.4F);
    game_entity_destroy(it.world, it.harvest->crop);
    game_sound_emit(it.world, (GameSound){(uint8_t)game_owner_get(it.world, farmer)->player});
    it.totals->harvests++;
}

GAME_SYSTEM(Count, it)
{
    it.totals->moves++;
}

GAME_SYSTEM(Dawn, it)
{
    it.totals->days++;
}

GAME_SYSTEM(Shine, it)
{
    game_glow_add_for(it.world, it.entity, 0.2F);
}

GAME_SYSTEM(Hear, it)
{
    it.ears->heard++;
}
