/* Balls are simulated ten times a second, however long frames take, and drawn between their last steps. */
#include "game.weft.h"

#include <stdio.h>

/* Runs twice a second. */
GAME_SYSTEM(Kick, it)
{
    it.ball->speed += 10;
    printf("kick, ");
}

/* it.dt is always 0.1, so every machine computes the same path. */
GAME_SYSTEM(Roll, it)
{
    it.ball->previous_x = it.ball->x;
    it.ball->x += it.ball->speed * it.dt;
    if (it.ball->speed > 0)
        printf("step, ");
}

void game_render_on_begin(GameWorld *world, float dt)
{
    (void)world;
    (void)dt;
    printf("draw");
}

/* The farthest ball comes first. Nothing asks for a sort: each run finds the keys that have changed. */
GAME_SYSTEM(Render, it)
{
    float alpha = game_phase_alpha(it.world, GAME_PHASE_SIMULATE);
    float x = it.ball->previous_x + (it.ball->x - it.ball->previous_x) * alpha;
    printf(" %s at %.1f", it.ball->name, (double)x);
}

void game_render_on_end(GameWorld *world, float dt)
{
    (void)world;
    (void)dt;
    printf("\n");
}

static void frame(GameWorld *world, float dt)
{
    printf("%3.0f ms: ", (double)(dt * 1000));
    game_update(world, dt);
    game_phase_run(world, GAME_PHASE_DRAW, dt);
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;
    WeftEntity kicked = game_entity_create(world);
    game_ball_set(world, kicked, (GameBall){.name = "A", .speed = 10});
    game_kicked_add(world, kicked);
    game_ball_set(world, game_entity_create(world), (GameBall){.name = "B", .x = 9, .previous_x = 9});

    puts("Fast frames: some have no step, and a ball still moves smoothly.");
    for (int i = 0; i < 7; i++)
        frame(world, 0.04f);

    puts("Slow frames catch up.");
    for (int i = 0; i < 2; i++)
        frame(world, 0.25f);

    puts("A stall runs max_steps and drops the rest.");
    frame(world, 0.9f);
    frame(world, 0.04f);

    game_world_destroy(world);
    return 0;
}
