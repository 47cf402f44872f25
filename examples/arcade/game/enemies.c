#include "enemies.h"

#include "dice.h"
#include "game.h"
#include "grid.h"

enum { NEIGHBOURS = 12, ELBOW_ROOM = 5 };

static const struct {
    ArcadeLook look;
    int32_t points;
    float speed;
    uint32_t bounty;
} kinds[] = {
    [MOTE] = {{ARCADE_SHAPE_MOTE, ARCADE_LAYER_SWARM, {50, 235, 205}, 5.5f}, 1, 120, 10},
    [DART] = {{ARCADE_SHAPE_DART, ARCADE_LAYER_SWARM, {255, 75, 165}, 6.5f}, 1, 175, 20},
    [BRUTE] = {{ARCADE_SHAPE_BRUTE, ARCADE_LAYER_GIANTS, {255, 140, 50}, LARGEST_ENEMY_RADIUS}, 12, 100, 250},
};

static ArcadeEnemy enemy_of(Species species)
{
    ArcadeEnemy enemy = arcade_enemy_default();
    enemy.look = kinds[species].look;
    enemy.health.points = kinds[species].points;
    enemy.hunter.speed = kinds[species].speed;
    enemy.hunter.bounty = kinds[species].bounty;
    return enemy;
}

void enemy_spawn(ArcadeWorld *world, Species species, ArcadePose pose, float swirl)
{
    if (arcade_enemy_count(world) >= ARCADE_MOST_ENEMIES)
        return;
    ArcadeRun *run = arcade_run_get(world);
    ArcadeEnemy enemy = enemy_of(species);
    enemy.pose = pose;
    enemy.hunter.speed *= dice_between(run, 0.7f, 1.2f) + 0.04f * (float)run->wave;
    enemy.hunter.swirl = swirl * dice_between(run, 0.2f, 1.5f);
    enemy.look.colour.g = (uint8_t)((float)enemy.look.colour.g * dice_between(run, 0.7f, 1.05f));
    enemy.motion.velocity = vec2_scale(pose.facing, 2 * enemy.hunter.speed);
    arcade_enemy_spawn(world, &enemy);
}

/* Away from the neighbours, and the harder the closer they are. */
static Vec2 crowding(const ArcadeGrid *grid, WeftEntity self, Vec2 position, float radius)
{
    const ArcadeResident *found[NEIGHBOURS];
    size_t count = grid_touching(grid, position, radius + (float)ELBOW_ROOM, found, NEIGHBOURS);
    Vec2 push = {0, 0};
    for (size_t i = 0; i < count; i++) {
        if (found[i]->enemy == self)
            continue;
        Vec2 away = vec2_between(found[i]->position, position);
        float overlap = radius + (float)ELBOW_ROOM + found[i]->radius - vec2_length(away);
        push = vec2_along(push, vec2_unit(away), overlap * found[i]->radius / radius);
    }
    return push;
}

/* Runs on every thread. It sees its neighbours through the grid, which nothing writes meanwhile. */
ARCADE_SYSTEM(Swarm, it)
{
    Vec2 inward = vec2_unit(vec2_between(it.pose->position, it.run->lure));
    Vec2 wanted = vec2_scale(vec2_turn(inward, it.hunter->swirl), it.hunter->speed);
    Vec2 push = crowding(it.grid, it.entity, it.pose->position, it.look->radius);
    it.motion->velocity = vec2_along(vec2_mix(it.motion->velocity, wanted, 2 * it.dt), push, 90 * it.dt);
    it.pose->facing = vec2_unit(vec2_along(it.pose->facing, it.motion->velocity, 0.1f * it.dt));
    it.pose->position = inside_arena(it.pose->position, it.look->radius);
}
