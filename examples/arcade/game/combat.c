/* Bullets, collisions and the nova only send Hit events. Damage alone decides what a hit does. */
#include "dice.h"
#include "game.h"
#include "grid.h"
#include "particles.h"

enum { BULLET_SPEED = 820, BULLET_RADIUS = 5, NOVA_RADIUS = 300, MOST_RAMMED = 8, RAM_DAMAGE = 2 };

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

/* Runs on every thread, so it defers its changes. They apply in the same order however it was split. */
ARCADE_SYSTEM(Strike, it)
{
    const ArcadeResident *struck;
    if (!grid_touching(it.grid, it.pose->position, BULLET_RADIUS, &struck, 1))
        return;
    arcade_hit_defer_emit(it.commands, (ArcadeHit){.victim = struck->enemy, .damage = 1});
    if (--it.piercing->hits_left == 0)
        arcade_entity_defer_destroy(it.commands, it.entity);
}

ARCADE_SYSTEM(Ram, it)
{
    const ArcadeResident *rammed[MOST_RAMMED];
    size_t count = grid_touching(it.grid, it.pose->position, 0.7f * it.look->radius, rammed, MOST_RAMMED);
    for (size_t i = 0; i < count; i++) {
        arcade_hit_emit(it.world, (ArcadeHit){.victim = rammed[i]->enemy, .damage = RAM_DAMAGE});
        arcade_hit_emit(it.world, (ArcadeHit){.victim = it.entity, .damage = RAM_DAMAGE});
    }
}

ARCADE_SYSTEM(Blast, it)
{
    float left = 1 - it.life->age / it.life->span;
    it.look->radius = (float)NOVA_RADIUS * (1 - left * left);
    ARCADE_EACH (it.world, Enemy, enemy) {
        if (vec2_within(it.pose->position, enemy.pose->position, it.look->radius))
            arcade_hit_emit(it.world, (ArcadeHit){.victim = enemy.entity, .damage = 1});
    }
}

ARCADE_SYSTEM(Damage, it)
{
    ArcadeComponents victim = arcade_entity_components(it.world, it.hit->victim);
    if (!victim.health) /* an earlier hit killed it */
        return;
    victim.health->points -= it.hit->damage;
    victim.health->flash = 0.08f;
    if (victim.ship)
        it.run->shake = 0.6f;
    if (victim.health->points > 0)
        return;
    if (victim.hunter)
        it.run->score += victim.hunter->bounty;
    particles_explode(it.world, victim.entity);
}
