#include "motion/motion_weft.h"
#include "suite.h"

GAME_SYSTEM(MoveInParallel, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

GAME_SYSTEM(Fly, it)
{
    it.location->x += it.heading->x * it.dt;
    it.location->y += it.heading->y * it.dt;
    it.location->z += it.heading->z * it.dt;
}

static void move_each(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    GAME_EACH (world, Movers, it) {
        it.position->x += it.velocity->x * BENCH_DT;
        it.position->y += it.velocity->y * BENCH_DT;
    }
}

static void move_spans(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    GAME_EACH_SPAN (world, Movers, span) {
        for (size_t i = 0; i < span.count; i++) {
            span.position[i].x += span.velocity[i].x * BENCH_DT;
            span.position[i].y += span.velocity[i].y * BENCH_DT;
        }
    }
}

static WeftEntity assemble(GameWorld *world, Body body)
{
    GamePosition position = {position_of(body.id).x, position_of(body.id).y};
    if (body.typed)
        return body.moves ? spawn_mover(world, body.id) : game_rock_spawn(world, &(GameRock){position});
    WeftEntity entity = game_entity_create(world);
    game_position_set(world, entity, position);
    if (body.moves)
        game_velocity_set(world, entity, (GameVelocity){velocity_of(body.id).x, velocity_of(body.id).y});
    return entity;
}

static uint64_t spawn(BenchTrial *trial, Body body)
{
    static bool (*const add_tag[TAG_COUNT])(GameWorld *, WeftEntity) = {
        game_tag_a_add, game_tag_b_add, game_tag_c_add, game_tag_d_add, game_tag_e_add,
        game_tag_f_add, game_tag_g_add, game_tag_h_add, game_tag_i_add, game_tag_j_add};
    WeftEntity entity = assemble(trial->state, body);
    for (unsigned tag = 0; tag < TAG_COUNT; tag++)
        if (body.tags >> tag & 1)
            add_tag[tag](trial->state, entity);
    return entity;
}

static void destroy(BenchTrial *trial, uint64_t handle)
{
    game_entity_destroy(trial->state, handle);
}

static void open_with_only(BenchTrial *trial, WeftSystemId system)
{
    motion_open(trial, NULL);
    game_system_remove(trial->state, GAME_SYSTEM_MOVE);
    game_system_remove(trial->state, GAME_SYSTEM_MOVE_IN_PARALLEL);
    game_system_remove(trial->state, GAME_SYSTEM_FLY);
    game_system_add(trial->state, system);
}

static void open_ordinary(BenchTrial *trial)
{
    open_with_only(trial, GAME_SYSTEM_MOVE);
    play_history(trial, (Builder){spawn, destroy});
}

static void open_fresh(BenchTrial *trial)
{
    open_with_only(trial, GAME_SYSTEM_MOVE);
    play_history(trial, (Builder){.spawn = spawn});
}

static void open_parallel(BenchTrial *trial)
{
    open_with_only(trial, GAME_SYSTEM_MOVE_IN_PARALLEL);
    play_history(trial, (Builder){spawn, destroy});
}

static void open_flyers(BenchTrial *trial)
{
    open_with_only(trial, GAME_SYSTEM_FLY);
    for (size_t i = 0; i < trial->size; i++) {
        Location location = location_of(i);
        Heading heading = heading_of(i);
        GameFlyer flyer = {{location.x, location.y, location.z}, {heading.x, heading.y, heading.z}};
        game_flyer_spawn(trial->state, &flyer);
    }
}

static uint64_t checksum_flyers(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    uint64_t sum = 0;
    GAME_EACH (world, Location, it)
        sum += bench_digest(it.location, sizeof *it.location);
    return sum;
}

const BenchContender move_weft = {open_ordinary, NULL, motion_update, motion_checksum, motion_close};
const BenchContender move_weft_fresh = {open_fresh, NULL, motion_update, motion_checksum, motion_close};
const BenchContender move_weft_parallel = {open_parallel, NULL, motion_update, motion_checksum, motion_close};
const BenchContender move_weft_each = {open_ordinary, NULL, move_each, motion_checksum, motion_close};
const BenchContender move_weft_span = {open_ordinary, NULL, move_spans, motion_checksum, motion_close};
const BenchContender fly_weft = {open_flyers, NULL, motion_update, checksum_flyers, motion_close};
