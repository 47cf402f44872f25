#include "bodies.h"

void (*on_call)(GameWorld *world, const char *name, WeftEntity entity);

static void tell(GameWorld *world, const char *name, WeftEntity entity)
{
    if (on_call)
        on_call(world, name, entity);
}

void game_sprite_on_attach(GameWorld *world, WeftEntity entity, GameSprite *value)
{
    (void)value;
    tell(world, "attach", entity);
}

void game_sprite_on_detach(GameWorld *world, WeftEntity entity, GameSprite *value)
{
    (void)value;
    tell(world, "detach", entity);
}

bool game_ship_on_create(GameWorld *world, WeftEntity entity, const GameShip *values)
{
    (void)values;
    tell(world, "create", entity);
    return true;
}

void game_ship_on_restore(GameWorld *world, WeftEntity entity)
{
    tell(world, "restore", entity);
}

void game_ship_on_destroy(GameWorld *world, WeftEntity entity)
{
    tell(world, "destroy", entity);
}

GAME_SYSTEM(Split, it)
{
    game_entity_clone(it.world, it.entity);
}

GAME_SYSTEM(Listen, it)
{
    game_score_get(it.world)->lives += it.ping->number;
}

Fleet make_fleet(GameWorld *world)
{
    Fleet fleet;
    fleet.enemy = game_entity_create(world);
    fleet.ship = game_ship_spawn(world, NULL);
    fleet.ammo = game_entity_create(world);
    fleet.right = game_entity_create(world);
    fleet.left = game_entity_create(world);
    game_child_of_link(world, fleet.ammo, fleet.ship);
    game_child_of_link(world, fleet.left, fleet.ship);
    game_child_of_link(world, fleet.right, fleet.ship);
    game_carried_by_link(world, fleet.ammo, fleet.right);
    game_aim_set(world, fleet.ship, (GameAim){fleet.left, 9});
    game_aim_set(world, fleet.left, (GameAim){fleet.right, 9});
    game_aim_set(world, fleet.right, (GameAim){fleet.enemy, 9});
    game_chases_link(world, fleet.ship, fleet.enemy);
    game_chases_link(world, fleet.enemy, fleet.ship);
    game_likes_set(world, fleet.left, fleet.enemy, (GameLikes){1, fleet.right});
    game_likes_set(world, fleet.left, fleet.right, (GameLikes){2, fleet.enemy});
    game_route_push(world, fleet.ammo, fleet.enemy);
    game_route_push(world, fleet.ammo, fleet.left);
    game_title_assign(world, fleet.ship, "Argo", 4);
    game_sprite_set(world, fleet.left, (GameSprite){7});
    game_selected_add(world, fleet.ship);
    game_working_add(world, fleet.right);
    return fleet;
}
