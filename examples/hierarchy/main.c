/* A ship carries a turret, which carries a barrel. A missile chases the ship, and outlives it. */
#include "game.weft.h"

#include <stdio.h>

/* Parents come first, so a parent's x is already this frame's. */
GAME_SYSTEM(Place, it)
{
    const GamePart *parent = it.via.child_of.part;
    it.part->x = it.part->offset + (parent ? parent->x : 0);
}

static void on_lost(GameWorld *world, WeftEntity entity, void *user)
{
    (void)user;
    const GamePart *parent = game_part_get(world, game_child_of_target(world, entity));
    printf("lost %s, part of %s\n", game_part_get(world, entity)->name, parent ? parent->name : "nothing");
}

static WeftEntity make(GameWorld *world, GamePart part)
{
    WeftEntity entity = game_entity_create(world);
    game_part_set(world, entity, part);
    return entity;
}

/* Each of these families asks about another entity. */
static void report(GameWorld *world)
{
    GAME_EACH (world, Threats, it)
        printf("the %s of the %s is aimed at\n", it.via.aim_at.part->name,
               it.via.aim_at.via.child_of.part->name);
    GAME_EACH (world, FreeGuns, it)
        printf("nobody mans the %s\n", it.part->name);
    GAME_EACH (world, Lit, it)
        printf("the %s has %d lumens\n", it.part->name, (int)it.via.child_of.light->lumens);
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;
    WeftEntity barrel = make(world, (GamePart){.name = "barrel", .offset = 1});
    WeftEntity turret = make(world, (GamePart){.name = "turret", .offset = 10});
    WeftEntity pod = make(world, (GamePart){.name = "pod", .offset = -5});
    WeftEntity ship = make(world, (GamePart){.name = "ship", .offset = 100});
    WeftEntity missile = game_entity_create(world);

    game_child_of_link(world, barrel, turret);
    game_child_of_link(world, turret, ship);
    game_child_of_link(world, pod, ship);
    game_chases_link(world, missile, ship);
    game_update(world, 1);
    GAME_EACH (world, Part, it)
        printf("%s is at %d\n", it.part->name, (int)it.part->x);

    GAME_EACH_SOURCE (world, ChildOf, ship, it) {
        printf("ship carries %s\n", game_part_get(world, it.entity)->name);
    }

    game_aim_set(world, missile, (GameAim){turret});
    game_gun_add(world, turret);
    game_gun_add(world, pod);
    game_mans_link(world, game_entity_create(world), turret);
    game_light_set(world, ship, (GameLight){800});
    report(world);

    /* The pod gets away. All else that is aboard goes down with the ship, children first. */
    WeftListenerId listener = game_part_listen(world, &(GameListener){.removed = on_lost});
    game_child_of_unlink(world, pod);
    game_entity_destroy(world, ship);
    game_listener_remove(world, listener);

    printf("pod: %s\n", game_entity_alive(world, pod) ? "alive" : "dead");
    printf("missile: %s\n", game_chases_has(world, missile) ? "chasing" : "no target");

    game_world_destroy(world);
    return 0;
}
