/* A wave is a ring of rifts, and the enemies pour out of them. scenes/waves.scene.yaml has the waves. */
#include "dice.h"
#include "game.h"
#include "particles.h"

enum { STRAGGLERS = 150, WAVE_MARGIN = 600, REPAIR = 20, MOST_TURRETS = 8, MOST_ENEMIES = 8000 };

/* Repairs some hull, adds a turret, and spaces the turrets evenly. */
static void reward(ArcadeWorld *world, ArcadeComponents ship)
{
    if (!ship.health || !ship.pose) /* the inspector can remove them */
        return;
    ship.health->points = (int32_t)clamp((float)(ship.health->points + REPAIR), 0, ARCADE_FULL_HULL);
    int turrets = 1;
    ARCADE_EACH_SOURCE (world, MountedOn, ship.entity, turret)
        turrets++;
    if (turrets > MOST_TURRETS)
        return;
    arcade_mounted_on_link(world, game_spawn(world, "Turret", *ship.pose).entity, ship.entity);
    float place = 0;
    ARCADE_EACH_SOURCE (world, MountedOn, ship.entity, turret) {
        ArcadeOrbit *orbit = arcade_orbit_get(world, turret.entity);
        if (orbit)
            orbit->angle = 360 * place++ / (float)turrets;
    }
}

/* There is always one wave. When it goes, so do the rifts that are mounted on it. */
ARCADE_SYSTEM(Waves, it)
{
    it.run->step++;
    it.plan->seconds -= it.dt;
    bool beaten = arcade_rift_count(it.world) == 0 && arcade_enemy_count(it.world) < STRAGGLERS;
    if (game_over(it.world) || (it.plan->seconds > 0 && !beaten))
        return;
    Vec2 middle = inside_arena(it.run->lure, WAVE_MARGIN);
    if (!game_spawn(it.world, it.plan->next, pose_at(middle, (Vec2){1, 0})).plan)
        return;
    arcade_entity_destroy(it.world, it.entity);
    ARCADE_EACH (it.world, Ship, ship)
        reward(it.world, arcade_entity_components(it.world, ship.entity));
    arcade_sound_emit(it.world, (ArcadeSound){ARCADE_NOISE_WAVE});
    it.run->wave++;
}

/* Turrets circle their ship, and rifts the middle of their wave. */
ARCADE_SYSTEM(Carry, it)
{
    const ArcadePose *mount = it.via.mounted_on.pose;
    it.pose->previous = vec2_along(mount->previous, vec2_at(it.orbit->angle), it.orbit->radius);
    it.orbit->angle += it.orbit->speed * it.dt;
    it.pose->position = vec2_along(mount->position, vec2_at(it.orbit->angle), it.orbit->radius);
}

/* No two enemies are quite alike, and each wave's are faster. */
static void hatch(ArcadeWorld *world, ArcadeRun *run, const char *prefab, Vec2 rift, float swirl)
{
    Vec2 way = dice_direction(run);
    ArcadeComponents enemy = game_spawn(world, prefab, pose_at(vec2_along(rift, way, 24), way));
    if (!enemy.enemy)
        return;
    enemy.hunter->speed *= dice_between(run, 0.7f, 1.2f) + 0.04f * (float)run->wave;
    enemy.hunter->swirl = swirl * dice_between(run, 0.2f, 1.5f);
    enemy.look->colour.g = (uint8_t)((float)enemy.look->colour.g * dice_between(run, 0.7f, 1));
    enemy.motion->velocity = vec2_scale(way, 2 * enemy.hunter->speed);
}

ARCADE_SYSTEM(Hatch, it)
{
    const ArcadePlan *plan = arcade_plan_get(it.world, it.mounted_on);
    if (!plan)
        return;
    it.pose->facing = vec2_turn(it.pose->facing, 3 * it.dt);
    for (uint32_t i = 0; i < plan->per_step && arcade_enemy_count(it.world) < MOST_ENEMIES; i++) {
        it.brood->hatched++;
        bool leads = it.brood->leader_every > 0 && it.brood->hatched % it.brood->leader_every == 0;
        hatch(it.world, it.run, leads ? it.brood->leader : it.brood->enemy, it.pose->position, plan->swirl);
    }
    if (it.brood->hatched >= plan->per_rift)
        particles_explode(it.world, it.entity);
}
