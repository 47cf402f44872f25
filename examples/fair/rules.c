/* The game, for the server and the clients alike. Of its systems, a client runs only Walk. */
#include "rules.h"

#include <weft/scene.h>

enum { SPEED = 45, MARGIN = 4, FLAG_TILE = 3, FLIP_X = 1 };

GameWorld *open_fair(void)
{
    GameWorld *world = game_world_create(NULL);
    if (world && weft_tables_load(game_world_manager(world), "rules.scene") == WEFT_OK &&
        weft_tables_load(game_world_manager(world), "fair.scene") == WEFT_OK)
        return world;
    game_world_destroy(world);
    return NULL;
}

const GameMap *the_map(const GameWorld *world)
{
    return game_map_row(world, game_map_find(world, "fair"));
}

WeftEntity visitor_of(GameWorld *world, uint32_t player)
{
    GAME_EACH (world, Owner, it) {
        if (it.owner->player == player)
            return it.entity;
    }
    return WEFT_NO_ENTITY;
}

bool is_within(GamePosition a, GamePosition b, float distance)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= distance * distance;
}

/* Each player who is present has a visitor, who carries a flag. */
GAME_SYSTEM(Admit, it)
{
    GameComponents gate = game_entity_components(it.world, game_gate_first(it.world));
    for (uint8_t player = 0; gate.position && gate.look && player < GAME_SEATS; player++) {
        WeftEntity visitor = visitor_of(it.world, player);
        if (it.players->present[player] && visitor == WEFT_NO_ENTITY) {
            game_visitor_spawn(
                it.world,
                &(GameVisitor){.position = {gate.position->x, gate.position->y + (float)(player % 3 * 7)},
                               .look = {.tile = FLAG_TILE, .order = gate.look->order},
                               .owner = {player}});
        } else if (!it.players->present[player] && visitor != WEFT_NO_ENTITY) {
            game_entity_destroy(it.world, visitor);
        }
    }
}

/* A client may send any number, so only its sign counts. */
static float stride(float from, int8_t way, float dt, int32_t limit)
{
    float to = from + (float)((way > 0) - (way < 0)) * (float)SPEED * dt;
    return to < (float)MARGIN || to > (float)(limit - MARGIN) ? from : to;
}

GAME_SYSTEM(Walk, it)
{
    GamePad pad = it.players->input[it.owner->player];
    const GameMap *map = the_map(it.world);
    it.position->x = stride(it.position->x, pad.x, it.dt, map->width);
    it.position->y = stride(it.position->y, pad.y, it.dt, map->height);
    if (pad.x)
        it.look->flips = pad.x < 0 ? FLIP_X : 0;
}

/* A client only asks. The server decides. */
GAME_SYSTEM(Hand, it)
{
    GameComponents visitor = game_entity_components(it.world, visitor_of(it.world, it.take->player));
    GameComponents chest = game_entity_components(it.world, it.take->chest);
    if (!visitor.position || !chest.position || !chest.stock || chest.stock->count <= 0 ||
        !is_within(*visitor.position, *chest.position, GAME_REACH) || visitor.bag->count == GAME_BAG_SIZE)
        return;
    if (game_bag_push(it.world, visitor.entity, chest.stock->item) && --chest.stock->count == 0)
        game_entity_destroy(it.world, chest.entity);
}
