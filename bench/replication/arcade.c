/* The arcade example, played by its autopilot. What it draws is copied into the server's world. */
#include "replication/suite.h"

#include "game.h"

enum { MOST_SLOTS = 1 << 16, OPENING_TICKS = 300 };

typedef struct Mirror {
    ArcadeWorld *game;
    size_t used;
    struct {
        WeftEntity original;
        WeftEntity copy;
    } slots[MOST_SLOTS];
} Mirror;

static void copy_entity(GameWorld *world, WeftEntity copy, ArcadeComponents from)
{
    const ArcadePose *pose = from.pose;
    const ArcadeLook *look = from.look;
    game_pose_set(world, copy,
                  (GamePose){{pose->position.x, pose->position.y}, {pose->facing.x, pose->facing.y}});
    game_look_set(world, copy,
                  (GameLook){(uint8_t)look->shape,
                             (uint8_t)look->layer,
                             {look->colour.r, look->colour.g, look->colour.b},
                             look->radius});
    if (from.life)
        game_life_set(world, copy, (GameLife){from.life->age, from.life->span});
    if (from.health)
        game_health_set(world, copy, (GameHealth){from.health->points, from.health->flash});
}

static void play(void *scene, GameWorld *world)
{
    Mirror *mirror = scene;
    game_play_alone(mirror->game, STEP_SECONDS);
    for (size_t slot = 0; slot < mirror->used; slot++) {
        if (!arcade_entity_alive(mirror->game, mirror->slots[slot].original))
            game_entity_destroy(world, mirror->slots[slot].copy);
    }
    ARCADE_EACH (mirror->game, Look, it) {
        size_t slot = weft_slot(it.entity);
        bench_require(slot < MOST_SLOTS, "the arcade to have fewer entities");
        mirror->used = slot < mirror->used ? mirror->used : slot + 1;
        if (mirror->slots[slot].original != it.entity)
            mirror->slots[slot].copy = game_entity_create(world);
        mirror->slots[slot].original = it.entity;
        copy_entity(world, mirror->slots[slot].copy, arcade_entity_components(mirror->game, it.entity));
    }
}

static void *open_arcade(GameWorld *world, size_t entities)
{
    (void)entities;
    Mirror *mirror = zeroed_array(1, sizeof *mirror);
    mirror->game = arcade_world_create(NULL);
    bench_require(mirror->game && game_open_scene(mirror->game, ARCADE_SCENE_PATH), "the arcade to start");
    game_start(mirror->game, 1);
    arcade_controls_get(mirror->game)->pad.autopilot = true;
    for (int tick = 0; tick < OPENING_TICKS; tick++)
        game_play_alone(mirror->game, STEP_SECONDS);
    play(mirror, world);
    return mirror;
}

static void close_arcade(void *scene)
{
    Mirror *mirror = scene;
    game_close_scene(mirror->game);
    arcade_world_destroy(mirror->game);
    free(mirror);
}

static void quantise(GameWorld *world, WeftEntity entity, int32_t *fields)
{
    GameComponents of = game_entity_components(world, entity);
    GameLife life = of.life ? *of.life : (GameLife){0};
    GameHealth health = of.health ? *of.health : (GameHealth){0};
    const int32_t all[] = {in_steps(of.pose->position.x, 8),
                           in_steps(of.pose->position.y, 8),
                           in_steps(of.pose->facing.x, 128),
                           in_steps(of.pose->facing.y, 128),
                           of.look->shape,
                           of.look->layer,
                           of.look->colour[0] << 16 | of.look->colour[1] << 8 | of.look->colour[2],
                           in_steps(of.look->radius, 8),
                           in_steps(life.age, 128),
                           in_steps(life.span, 128),
                           health.points,
                           in_steps(health.flash, 128)};
    memcpy(fields, all, sizeof all);
}

const Scene arcade_scene = {open_arcade, play, close_arcade,
                            quantise,    12,   {15, 14, 9, 9, 4, 3, 24, 12, 8, 8, 8, 5}};
