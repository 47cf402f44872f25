#include "rules.h"

#include <weft/math.h>

Outside outside;

GAME_SYSTEM(Fly, it)
{
    const GamePad *pad = &it.players->input[it.owner->player % 2];
    const GameItem *item = game_item_row(it.world, pad->item);
    it.body->angle += (float)pad->turn * it.dt + weft_random_float(&it.dice->state) / 64;
    it.body->x += weft_cosf(it.body->angle) * it.dt;
    it.body->y += weft_sinf(it.body->angle) * it.dt;
    it.purse->sum = it.purse->sum * 31 + (uint32_t)pad->stance + (unsigned char)pad->say[0] +
                    (pad->aim == it.entity) + (item ? (uint32_t)item->price : 0);
    if (pad->fire) {
        GameBody body = {it.body->x, it.body->y, weft_atan2f(it.body->y, it.body->x)};
        game_spark_spawn(it.world, &(GameSpark){body, {1}});
        game_bang_emit(it.world, (GameBang){it.dice->frame});
    }
}

GAME_SYSTEM(Fade, it)
{
    it.fuse->left *= weft_expf(-it.dt);
    it.body->x += weft_logf(it.fuse->left) * weft_cosf(it.body->angle);
    if (it.fuse->left < 0.5F)
        game_entity_defer_destroy(it.commands, it.entity);
}

GAME_SYSTEM(Count, it)
{
    outside.runs++;
    it.dice->state += outside.cheat_at && outside.cheat_at == it.dice->frame;
    it.dice->frame++;
}

GAME_SYSTEM(Hear, it)
{
    (void)it;
    outside.bangs++;
}

GAME_SYSTEM(Draw, it)
{
    (void)it;
    outside.draws++;
}
