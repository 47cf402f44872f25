/* Crates and balls in Chipmunk2D. They fall into a pit, where a paddle keeps the pile from settling. */
#include "replication/suite.h"

#include <chipmunk/chipmunk.h>

enum { PIT_WIDTH = 16, PIT_HEIGHT = 30, IN_A_ROW = 20, FIXTURES = 4 };

typedef struct Piece {
    cpBody *body; /* NULL for a wall */
    cpShape *shape;
    WeftEntity entity;
} Piece;

typedef struct Pile {
    cpSpace *space;
    size_t count;
    Piece pieces[];
} Pile;

static void add_piece(Pile *pile, cpBody *body, cpShape *shape, WeftEntity entity)
{
    if (body)
        cpSpaceAddBody(pile->space, body);
    cpShapeSetFriction(shape, 0.6);
    pile->pieces[pile->count++] = (Piece){body, cpSpaceAddShape(pile->space, shape), entity};
}

static void step_pile(void *scene, GameWorld *world)
{
    Pile *pile = scene;
    cpSpaceStep(pile->space, BENCH_DT);
    for (const Piece *piece = pile->pieces + FIXTURES; piece < pile->pieces + pile->count; piece++) {
        cpVect at = cpBodyGetPosition(piece->body);
        double angle = remainder(cpBodyGetAngle(piece->body), 2 * CP_PI);
        game_position_set(world, piece->entity, (GamePosition){(float)at.x, (float)at.y});
        game_heading_set(world, piece->entity, (GameHeading){(float)angle});
    }
}

static void *open_pile(GameWorld *world, size_t entities)
{
    Pile *pile = zeroed_array(1, sizeof *pile + (entities + FIXTURES) * sizeof(Piece));
    pile->space = cpSpaceNew();
    cpSpaceSetGravity(pile->space, cpv(0, -9.8));
    cpSpaceSetCollisionSlop(pile->space, 0.01);
    const cpVect corners[] = {{-1, PIT_HEIGHT}, {-1, -1}, {PIT_WIDTH + 1, -1}, {PIT_WIDTH + 1, PIT_HEIGHT}};
    for (size_t i = 0; i < 3; i++)
        add_piece(pile, NULL,
                  cpSegmentShapeNew(cpSpaceGetStaticBody(pile->space), corners[i], corners[i + 1], 1),
                  WEFT_NO_ENTITY);
    cpBody *paddle = cpBodyNewKinematic();
    cpBodySetPosition(paddle, cpv((double)PIT_WIDTH / 2, 4));
    cpBodySetAngularVelocity(paddle, 0.8);
    add_piece(pile, paddle, cpBoxShapeNew(paddle, 6, 0.4, 0), WEFT_NO_ENTITY);

    uint64_t random = 0;
    for (size_t i = 0; i < entities; i++) {
        double size = random_between(&random, 0.4F, 0.7F);
        size_t row = i / IN_A_ROW;
        cpBody *body =
            cpBodyNew(1, i % 2 ? cpMomentForBox(1, size, size) : cpMomentForCircle(1, 0, size / 2, cpvzero));
        cpBodySetPosition(body, cpv(0.7 + 0.75 * (double)(i % IN_A_ROW) + size / 4, 5 + 0.75 * (double)row));
        add_piece(pile, body,
                  i % 2 ? cpBoxShapeNew(body, size, size, 0) : cpCircleShapeNew(body, size / 2, cpvzero),
                  game_entity_create(world));
    }
    step_pile(pile, world);
    return pile;
}

static void close_pile(void *scene)
{
    Pile *pile = scene;
    cpSpaceFree(pile->space);
    for (size_t i = 0; i < pile->count; i++) {
        cpShapeFree(pile->pieces[i].shape);
        cpBodyFree(pile->pieces[i].body);
    }
    free(pile);
}

static void quantise(GameWorld *world, WeftEntity entity, int32_t *fields)
{
    fields[0] = in_steps(game_position_get(world, entity)->x, 128);
    fields[1] = in_steps(game_position_get(world, entity)->y, 128);
    fields[2] = in_steps(game_heading_get(world, entity)->angle, 256);
}

const Scene pile_scene = {open_pile, step_pile, close_pile, quantise, 3, {11, 12, 11}};
