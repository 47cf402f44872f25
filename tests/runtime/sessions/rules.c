#include "rules.h"

GAME_SYSTEM(Steer, it)
{
    uint8_t player = it.owner->player % PLAYERS;
    const GamePad *pad = &it.players->input[player];
    uint32_t said = (unsigned char)pad->say[0];
    it.position->x = (int32_t)((uint32_t)it.position->x + (uint32_t)pad->move);
    it.score->sum =
        it.score->sum * 31 + it.players->present[player] + (uint32_t)pad->stance + said + (pad->aim != 0);
    Notes *notes = notes_of(it.world);
    if (notes && notes->cheat_at && notes->cheat_at == it.clock->frame)
        it.score->sum += ++notes->cheat;
    if (pad->fire) {
        game_shell_spawn(it.world, &(GameShell){*it.position, {3}});
        game_bang_emit(it.world, (GameBang){it.clock->frame, player});
        game_fired_emit(it.world, (GameFired){it.clock->frame, player});
    }
}

GAME_SYSTEM(Burn, it)
{
    it.position->x ^= 1;
    if (!--it.fuse->left)
        game_entity_defer_destroy(it.commands, it.entity);
}

GAME_SYSTEM(Tick, it)
{
    Notes *notes = notes_of(it.world);
    if (notes && it.clock->frame < MOST_FRAMES) {
        notes->runs++;
        notes->frames[it.clock->frame].players = *it.players;
        notes->frames[it.clock->frame].hash =
            game_ballast_peek(it.world)->count ? 0 : game_world_hash(it.world);
    }
    it.clock->frame++;
    if (notes && notes->jump && notes->runs == notes->jump_at)
        longjmp(*notes->jump, 1);
}

GAME_SYSTEM(Hear, it)
{
    if (notes_of(it.world) && it.bang->frame < MOST_FRAMES)
        notes_of(it.world)->frames[it.bang->frame].bangs[it.bang->player]++;
}

GAME_SYSTEM(Flash, it)
{
    if (notes_of(it.world) && it.fired->frame < MOST_FRAMES)
        notes_of(it.world)->frames[it.fired->frame].flashes[it.fired->player]++;
}

GAME_SYSTEM(Draw, it)
{
    if (notes_of(it.world))
        notes_of(it.world)->draws++;
}

bool spawn_ships(GameWorld *world)
{
    bool ok = true;
    for (int player = 0; player < PLAYERS; player++)
        ok &= game_ship_spawn(world, &(GameShip){{player}, {0}, {(uint8_t)player}}) != WEFT_NO_ENTITY;
    return ok;
}
