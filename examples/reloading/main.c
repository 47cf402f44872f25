/* Balls that bounce in a window while you edit the code, the schema and the level. See
 * docs/guide/reloading.md. With a number as its argument, it ends after that many frames. */
#include "game.weft.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>
#include <weft/scene.h>

/* Replaces the walls with those of the scene, if its file has changed. */
static void place_level(GameWorld *world)
{
    char path[4096];
    char *folder = SDL_GetBasePath();
    SDL_snprintf(path, sizeof path, "%slevel.scene", folder ? folder : "");
    SDL_free(folder);

    if (weft_scene_changed(game_world_manager(world), path)) {
        WeftScene *scene = weft_scene_open(game_world_manager(world), path);
        if (scene) {
            game_entity_destroy_all(world, GAME_FAMILY_WALL);
            weft_scene_place(scene);
            printf("Placed %d walls\n", (int)game_wall_count(world));
        }
        weft_scene_close(scene);
    }
}

static bool start(GameWorld *world, int argc, char **argv)
{
    GameScreen *screen = game_screen_get(world);
    screen->last_frame = argc > 1 ? SDL_atoi(argv[1]) : -1;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(GAME_WIDTH, GAME_HEIGHT, 0, &screen->window, &screen->renderer) != 0) {
        (void)fprintf(stderr, "No window: %s\n", SDL_GetError());
        return false;
    }
    for (int i = 1; i <= 20; i++) {
        GameBall ball = game_ball_default();
        ball.position = (GamePosition){.x = 30.0f * (float)i, .y = 50};
        ball.velocity = (GameVelocity){.x = 40.0f * (float)(i % 7 - 3), .y = 60 + 8.0f * (float)i};
        game_ball_spawn(world, &ball);
    }
    return true;
}

static void draw(GameWorld *world, SDL_Renderer *renderer)
{
    SDL_SetRenderDrawColor(renderer, 16, 16, 24, 255);
    SDL_RenderClear(renderer);
    GAME_EACH (world, Visible, it) {
        SDL_SetRenderDrawColor(renderer, it.colour->red, it.colour->green, it.colour->blue, 255);
        SDL_RenderFillRectF(renderer,
                            &(SDL_FRect){it.position->x, it.position->y, it.size->width, it.size->height});
    }
    SDL_RenderPresent(renderer);
}

static bool frame(GameWorld *world)
{
    GameScreen *screen = game_screen_get(world);
    if (screen->frames++ % 15 == 0)
        place_level(world);
    game_update(world, 1.0f / 60);
    draw(world, screen->renderer);
    SDL_Delay(16);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
    }
    return screen->frames != screen->last_frame;
}

static void stop(GameWorld *world)
{
    SDL_DestroyRenderer(game_screen_get(world)->renderer);
    SDL_DestroyWindow(game_screen_get(world)->window);
    SDL_Quit();
}

static const GameWorld_Program program = {.start = start, .frame = frame, .stop = stop};
GAME_MAIN(program)
