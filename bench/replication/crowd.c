/* People on a square. */
#include "replication/suite.h"

#define TURN 6.2831853F

typedef struct Walker {
    WeftEntity entity;
    GamePosition goal;
    float speed;
    uint32_t rest; /* ticks until it walks on */
} Walker;

typedef struct Crowd {
    uint64_t random;
    float side;
    size_t count;
    Walker walkers[];
} Crowd;

static float within(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static void choose_goal(Crowd *crowd, Walker *walker, GamePosition from)
{
    walker->goal.x = within(from.x + random_between(&crowd->random, -15, 15), 2, crowd->side - 2);
    walker->goal.y = within(from.y + random_between(&crowd->random, -15, 15), 2, crowd->side - 2);
}

static Crowd *gather(GameWorld *world, size_t entities, size_t one_walks_in)
{
    Crowd *crowd = zeroed_array(1, sizeof *crowd + entities * sizeof(Walker));
    uint64_t *random = &crowd->random;
    crowd->side = crowd_side(entities);
    for (size_t i = 0; i < entities; i++) {
        WeftEntity entity = game_entity_create(world);
        GamePosition at = {0};
        at.x = random_between(random, 0, crowd->side);
        at.y = random_between(random, 0, crowd->side);
        game_position_set(world, entity, at);
        game_heading_set(world, entity, (GameHeading){random_between(random, -TURN / 2, TURN / 2)});
        game_person_set(world, entity, (GamePerson){.outfit = (uint8_t)random_between(random, 0, 16)});
        if (i % one_walks_in == 0) {
            Walker *walker = &crowd->walkers[crowd->count++];
            *walker = (Walker){.entity = entity, .speed = random_between(random, 1, 2), .rest = 1};
            choose_goal(crowd, walker, at);
        }
    }
    return crowd;
}

static void *open_crowd(GameWorld *world, size_t entities)
{
    return gather(world, entities, 1);
}

static void *open_town(GameWorld *world, size_t entities)
{
    return gather(world, entities, 10);
}

static void set_gait(GameWorld *world, WeftEntity entity, GameGait gait)
{
    game_person_set(world, entity, (GamePerson){gait, game_person_get(world, entity)->outfit});
}

static GamePosition stride(GameWorld *world, const Walker *walker, float angle)
{
    GamePosition at = *game_position_get(world, walker->entity);
    at.x += cosf(angle) * walker->speed * BENCH_DT;
    at.y += sinf(angle) * walker->speed * BENCH_DT;
    game_position_set(world, walker->entity, at);
    return at;
}

static void walk(void *scene, GameWorld *world)
{
    Crowd *crowd = scene;
    for (Walker *walker = crowd->walkers; walker < crowd->walkers + crowd->count; walker++) {
        if (walker->rest) {
            if (!--walker->rest)
                set_gait(world, walker->entity, GAME_GAIT_WALKING);
            continue;
        }
        float angle = game_heading_get(world, walker->entity)->angle;
        GamePosition at = stride(world, walker, angle);
        float x = walker->goal.x - at.x;
        float y = walker->goal.y - at.y;
        float turn = within(remainderf(atan2f(y, x) - angle, TURN), -3 * BENCH_DT, 3 * BENCH_DT);
        if (fabsf(turn) > 0.01F)
            game_heading_set(world, walker->entity, (GameHeading){remainderf(angle + turn, TURN)});
        if (x * x + y * y < 1) {
            choose_goal(crowd, walker, at);
            walker->rest = (uint32_t)random_between(&crowd->random, 1, 60);
            set_gait(world, walker->entity, GAME_GAIT_STANDING);
        }
    }
}

static void go_straight(void *scene, GameWorld *world)
{
    Crowd *crowd = scene;
    for (Walker *walker = crowd->walkers; walker < crowd->walkers + crowd->count; walker++)
        stride(world, walker, game_heading_get(world, walker->entity)->angle);
}

static void stand(void *scene, GameWorld *world)
{
    (void)scene;
    (void)world;
}

static void quantise(GameWorld *world, WeftEntity entity, int32_t *fields)
{
    const GamePosition *at = game_position_get(world, entity);
    const GamePerson *person = game_person_get(world, entity);
    fields[0] = in_steps(at->x, 128);
    fields[1] = in_steps(at->y, 128);
    fields[2] = in_steps(game_heading_get(world, entity)->angle, 256);
    fields[3] = (int32_t)person->gait;
    fields[4] = person->outfit;
}

/* 14 bits reach across a crowd of 1,000, and 19 across a town of a million. */
const Scene crowd_scene = {open_crowd, walk, free, quantise, 5, {14, 14, 11, 1, 4}};
const Scene town_scene = {open_town, walk, free, quantise, 5, {19, 19, 11, 1, 4}};
const Scene steady_scene = {open_crowd, go_straight, free, quantise, 5, {14, 14, 11, 1, 4}};
const Scene still_scene = {open_crowd, stand, free, quantise, 5, {14, 14, 11, 1, 4}};
