/* Birds steer by those near them, and fly alike on any number of threads. */
#include "game.weft.h"

#include <math.h>
#include <stdio.h>

enum { BIRDS = 1200, SKY = 12, FRAMES = 120 };

/* Other threads are reading this bird's heading, so the result goes to Urge. */
GAME_SYSTEM(Steer, it)
{
    *it.urge = (GameUrge){0, 0};
    GAME_EACH_NEAR (it.near_map, Near, other, it.position->x, it.position->y, 0.6F) {
        const GamePosition *position = game_position_peek(it.position_map, other.entity);
        const GameHeading *heading = game_heading_peek(it.heading_map, other.entity);
        float attraction = other.distance_squared < 0.04F ? -4.0F : 0.5F;
        it.urge->x += heading->x - it.heading->x + attraction * (position->x - it.position->x);
        it.urge->y += heading->y - it.heading->y + attraction * (position->y - it.position->y);
    }
}

GAME_SYSTEM(Fly, it)
{
    float x = it.heading->x + it.urge->x * it.dt;
    float y = it.heading->y + it.urge->y * it.dt;
    float length = sqrtf(x * x + y * y);
    if (length > 0)
        *it.heading = (GameHeading){x / length, y / length};
    it.position->x = fmodf(it.position->x + it.heading->x * it.dt + (float)SKY, SKY);
    it.position->y = fmodf(it.position->y + it.heading->y * it.dt + (float)SKY, SKY);
}

static float random_below(uint32_t *seed, float limit)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 8) / 0x1000000 * limit;
}

/* From 0, when birds ignore each other, to 1, when each flies as its nearest neighbour does. */
static double agreement(GameWorld *world)
{
    double sum = 0;
    game_near_refresh(world);
    GAME_EACH (world, Bird, it) {
        WeftEntity nearest =
            game_near_nearest(game_near_map(world), it.position->x, it.position->y, 1, it.entity);
        GameHeading other = game_heading_get_or(world, nearest, (GameHeading){0, 0});
        sum += (double)(it.heading->x * other.x + it.heading->y * other.y);
    }
    return sum / (double)BIRDS;
}

static bool fly(unsigned threads)
{
    GameWorld *world = game_world_create(&(WeftWorldDesc){.threads = threads});
    if (!world)
        return false;
    uint32_t seed = 1;
    for (int i = 0; i < BIRDS; i++) {
        GameBird bird = game_bird_default();
        bird.position.x = random_below(&seed, SKY);
        bird.position.y = random_below(&seed, SKY);
        bird.heading.x = random_below(&seed, 2) - 1;
        bird.heading.y = random_below(&seed, 2) - 1;
        game_bird_spawn(world, &bird);
    }
    printf("Threads: %u. Agreement:", threads);
    for (int frame = 0; frame <= FRAMES; frame++) {
        game_update(world, 1.0F / 60);
        if (frame % 40 == 0)
            printf(" %.6f", agreement(world));
    }
    printf("\n");
    game_world_destroy(world);
    return true;
}

int main(void)
{
    return fly(1) && fly(4) ? 0 : 1;
}
