#include "particles.h"

#include "dice.h"
#include "game.h"

void particles_spark(ArcadeWorld *world, Vec2 position, Vec2 velocity, ArcadeColour colour)
{
    ArcadeParticle spark = arcade_particle_default();
    spark.pose = pose_at(position, vec2_unit(velocity));
    spark.motion.velocity = velocity;
    spark.look.colour = colour;
    spark.life.span *= dice_between(arcade_run_get(world), 0.5f, 1.5f);
    arcade_particle_spawn(world, &spark);
}

void particles_explode(ArcadeWorld *world, WeftEntity entity)
{
    ArcadeRun *run = arcade_run_get(world);
    bool visible = arcade_pose_has(world, entity) && arcade_look_has(world, entity);
    Vec2 position = arcade_pose_get_or(world, entity, (ArcadePose){0}).position;
    ArcadeLook look = arcade_look_get_or(world, entity, (ArcadeLook){0});
    arcade_entity_destroy(world, entity);
    if (!visible)
        return;

    ArcadeParticle flash = arcade_particle_default();
    flash.pose = pose_at(position, flash.pose.facing);
    flash.look = (ArcadeLook){ARCADE_SHAPE_GLOW, ARCADE_LAYER_SHOTS, look.colour, 4 * look.radius};
    flash.life.span = 0.2f + look.radius / 80;
    arcade_particle_spawn(world, &flash);

    for (int i = 0; i < 2 * (int)look.radius - 6; i++) {
        Vec2 way = dice_direction(run);
        float speed = dice_between(run, 60, 200 + 20 * look.radius);
        particles_spark(world, position, vec2_scale(way, speed), look.colour);
    }
}
