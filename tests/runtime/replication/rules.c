#include "rules.h"

static void series_add(Series *series, uint32_t number)
{
    series->faults += number != series->last + 1;
    series->last = number;
}

static bool is_stance(GameStance stance)
{
    return stance == GAME_STANCE_LOW || stance == GAME_STANCE_LEVEL || stance == GAME_STANCE_HIGH;
}

uint32_t number_of(const GameWorld *world, WeftEntity entity)
{
    return game_id_get_or(world, entity, (GameId){0}).number;
}

WeftEntity entity_numbered(GameWorld *world, uint32_t number)
{
    GAME_EACH (world, Id, it) {
        if (it.id->number == number)
            return it.entity;
    }
    return WEFT_NO_ENTITY;
}

WeftEntity spawn_hero(GameWorld *world, uint32_t number, uint32_t player)
{
    return game_hero_spawn(world, &(GameHero){.id = {number}, .owner = {(uint8_t)player}});
}

WeftEntity spawn_crate(GameWorld *world, uint32_t number, float x)
{
    return game_crate_spawn(world, &(GameCrate){{number}, {x, 0}});
}

GAME_SYSTEM(Walk, it)
{
    const GamePad *pad = &it.players->input[it.owner->player % PLAYERS];
    Notes *notes = notes_of(it.world);
    notes->strangers += it.owner->player != notes->local;
    it.position->x += STRIDE * pad->move;
    it.footsteps->count += pad->move != 0;
    if (pad->serial)
        game_click_emit(it.world, (GameClick){pad->serial});
    if (pad->fire) {
        game_spark_spawn(it.world, NULL);
        game_plot_emit(it.world, (GamePlot){0});
    }
}

GAME_SYSTEM(Shoot, it)
{
    if (!it.players->input[it.owner->player % PLAYERS].fire)
        return;
    it.shots->count++;
    game_burning_defer_add(it.commands, it.entity);
    game_fired_defer_emit(it.commands, (GameFired){it.entity});
}

GAME_SYSTEM(Drift, it)
{
    it.position->x += it.velocity->x;
}

GAME_SYSTEM(Sell, it)
{
    Notes *notes = notes_of(it.world);
    notes->invalid += it.buy->player >= PLAYERS || it.buy->text[3] || !is_stance(it.buy->stance);
    series_add(&notes->buys[it.buy->player % PLAYERS], it.buy->serial);
    notes->bought[it.buy->player % PLAYERS] = it.buy->item;
}

GAME_SYSTEM(Scheme, it)
{
}

GAME_SYSTEM(Watch, it)
{
    Notes *notes = notes_of(it.world);
    notes->frames++;
    for (size_t player = 0; player < PLAYERS; player++) {
        const GamePad *pad = &it.players->input[player];
        notes->invalid += pad->say[3] || !is_stance(pad->stance);
        notes->aim[player] = pad->aim;
        if (pad->serial)
            series_add(&notes->inputs[player], pad->serial);
        else
            notes->missing[player] += notes->inputs[player].last != 0;
    }
}

GAME_SYSTEM(ReadChat, it)
{
    Notes *notes = notes_of(it.world);
    notes->invalid += it.chat->text[15] != 0;
    series_add(&notes->chats, it.chat->serial);
    notes->chat_about[it.chat->serial % MOST_CHATS] = number_of(it.world, it.chat->about);
}

GAME_SYSTEM(ReadWhisper, it)
{
    notes_of(it.world)->whispers++;
}

GAME_SYSTEM(Flash, it)
{
    notes_of(it.world)->flashes++;
}

GAME_SYSTEM(Hear, it)
{
    series_add(&notes_of(it.world)->clicks, it.click->serial);
}

GAME_SYSTEM(Draw, it)
{
    Notes *notes = notes_of(it.world);
    notes->draws++;
    if (notes->to_buy)
        game_buy_emit(it.world, (GameBuy){.serial = notes->to_buy});
    notes->to_buy = 0;
}
