/* Bullets, collisions and the nova only send Hit events. Damage alone decides what a hit does. */
#include "dice.h"
#include "game.h"
#include "particles.h"

enum { RANGE = 420, BULLET_SPEED = 820, BULLET_RADIUS = 5, NOVA_RADIUS = 300, RAM_DAMAGE = 2 };

/* The link ends by itself when the target dies. */
ARCADE_SYSTEM(Aim, it)
{
    Vec2 here = it.pose->position;
    const ArcadePose *target = arcade_pose_get(it.world, it.aimed_at);
    if (target && vec2_within(here, target->position, RANGE)) {
        Vec2 wanted = vec2_unit(vec2_between(here, target->position));
        it.pose->facing = vec2_unit(vec2_mix(it.pose->facing, wanted, 0.55f));
        return;
    }
    Vec2 spot = vec2_along(here, dice_direction(it.run), 60); /* so that the turrets spread their fire */
    WeftEntity nearest = arcade_near_nearest(it.near_map, spot.x, spot.y, RANGE, WEFT_NO_ENTITY);
    arcade_aimed_at_link(it.world, it.entity, nearest);
}

ARCADE_SYSTEM(Fire, it)
{
    it.gun->wait -= it.dt;
    if (it.gun->wait > 0)
        return;
    it.gun->wait += it.gun->reload;

    Vec2 way = vec2_turn(it.pose->facing, dice_between(it.run, -0.05f, 0.05f));
    ArcadeBullet bullet = arcade_bullet_default();
    bullet.pose = pose_at(vec2_along(it.pose->position, way, 16), way);
    bullet.motion.velocity = vec2_scale(way, BULLET_SPEED);
    bullet.look.colour = it.gun->colour;
    arcade_bullet_spawn(it.world, &bullet);
}

/* Any one enemy that touches the circle, or none. */
static WeftEntity enemy_touching(const ArcadeNear_Map *enemies, const ArcadeLook_Map *looks, Vec2 centre,
                                 float radius)
{
    ARCADE_EACH_NEAR (enemies, Near, enemy, centre.x, centre.y, radius + ARCADE_LARGEST_ENEMY) {
        float reach = radius + arcade_look_peek(looks, enemy.entity)->radius;
        if (enemy.distance_squared < reach * reach)
            return enemy.entity;
    }
    return WEFT_NO_ENTITY;
}

/* Runs on every thread, so it defers its changes. They apply in the same order however it was split. */
ARCADE_SYSTEM(Strike, it)
{
    WeftEntity enemy = enemy_touching(it.near_map, it.look_map, it.pose->position, BULLET_RADIUS);
    if (enemy == WEFT_NO_ENTITY)
        return;
    arcade_hit_defer_emit(it.commands, (ArcadeHit){.victim = enemy, .damage = 1});
    if (--it.piercing->hits_left == 0)
        arcade_entity_defer_destroy(it.commands, it.entity);
}

ARCADE_SYSTEM(Ram, it)
{
    WeftEntity enemy = enemy_touching(it.near_map, it.look_map, it.pose->position, 0.7f * it.look->radius);
    if (enemy == WEFT_NO_ENTITY)
        return;
    arcade_hit_defer_emit(it.commands, (ArcadeHit){.victim = enemy, .damage = RAM_DAMAGE});
    arcade_hit_defer_emit(it.commands, (ArcadeHit){.victim = it.entity, .damage = RAM_DAMAGE});
}

ARCADE_SYSTEM(Blast, it)
{
    float left = 1 - it.life->age / it.life->span;
    it.look->radius = (float)NOVA_RADIUS * (1 - left * left);
    ARCADE_EACH_NEAR (it.near_map, Near, enemy, it.pose->position.x, it.pose->position.y, it.look->radius)
        arcade_hit_emit(it.world, (ArcadeHit){.victim = enemy.entity, .damage = 1});
}

ARCADE_SYSTEM(Damage, it)
{
    ArcadeComponents victim = arcade_entity_components(it.world, it.hit->victim);
    if (!victim.health) /* an earlier hit killed it */
        return;
    victim.health->points -= it.hit->damage;
    victim.health->flash = 0.08f;
    if (victim.ship) {
        it.run->shake = 0.6f;
        arcade_sound_emit(it.world, (ArcadeSound){ARCADE_NOISE_HULL});
    }
    if (victim.health->points > 0)
        return;
    if (victim.hunter)
        it.run->score += victim.hunter->bounty;
    if (victim.look && victim.look->layer == ARCADE_LAYER_GIANTS)
        arcade_sound_emit(it.world, (ArcadeSound){ARCADE_NOISE_GIANT});
    particles_explode(it.world, victim.entity);
}
