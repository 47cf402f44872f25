/* Each wave opens rifts around the ship, and the enemies pour out of them. */
#include "dice.h"
#include "enemies.h"
#include "game.h"
#include "particles.h"
#include "turrets.h"

enum { RIFTS = 6, RIFT_DISTANCE = 520, WAVE_SECONDS = 20, STRAGGLERS = 150, BRUTE_EVERY = 70, REPAIR = 20 };

/* Turns the direction on past the walls. */
static Vec2 rift_site(Vec2 ship, Vec2 *direction)
{
    for (;; *direction = vec2_turn(*direction, 0.5f)) {
        Vec2 site = vec2_along(ship, *direction, RIFT_DISTANCE);
        if (vec2_within(site, inside_arena(site, 0), 1))
            return inside_arena(site, 80);
    }
}

static void open_rifts(ArcadeWorld *world, ArcadeRun *run)
{
    Vec2 direction = dice_direction(run);
    for (int i = 0; i < RIFTS; i++) {
        ArcadeRift rift = arcade_rift_default();
        Vec2 site = rift_site(run->lure, &direction);
        rift.pose = pose_at(site, direction);
        rift.brood.left = 200 + 150 * run->wave;
        rift.brood.darts = i % 3 == 0;
        rift.brood.swirl = run->wave % 2 ? 1.5f : -1.5f;
        arcade_rift_spawn(world, &rift);
        direction = vec2_turn(direction, 1.732f); /* a sixth of a turn */
    }
}

static void reward_ship(ArcadeWorld *world, uint32_t waves_survived)
{
    WeftEntity ship = arcade_ship_first(world);
    ArcadeHealth *hull = arcade_health_get(world, ship);
    int32_t whole = arcade_ship_default().health.points;
    hull->points = hull->points + REPAIR < whole ? hull->points + REPAIR : whole;
    if (FIRST_TURRETS + waves_survived <= MOST_TURRETS)
        turrets_mount(world, ship, FIRST_TURRETS + waves_survived);
}

ARCADE_SYSTEM(Waves, it)
{
    it.run->step++;
    it.run->wave_wait -= it.dt;
    bool beaten = arcade_rift_count(it.world) == 0 && arcade_enemy_count(it.world) < STRAGGLERS;
    if (game_over(it.world) || (it.run->wave_wait > 0 && !beaten))
        return;
    if (it.run->wave > 0)
        reward_ship(it.world, it.run->wave);
    it.run->wave++;
    it.run->wave_wait = WAVE_SECONDS;
    open_rifts(it.world, it.run);
}

ARCADE_SYSTEM(Hatch, it)
{
    it.pose->facing = vec2_turn(it.pose->facing, 3 * it.dt);
    for (uint32_t i = 0; i <= it.run->wave / 4 && it.brood->left > 0; i++) {
        Species species = --it.brood->left % BRUTE_EVERY == 0 ? BRUTE : it.brood->darts ? DART : MOTE;
        Vec2 way = dice_direction(it.run);
        enemy_spawn(it.world, species, pose_at(vec2_along(it.pose->position, way, 24), way), it.brood->swirl);
    }
    if (it.brood->left == 0)
        particles_explode(it.world, it.entity);
}
