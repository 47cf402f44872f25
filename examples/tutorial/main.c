#include "game.weft.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 11, HEIGHT = 5 };

GAME_SYSTEM(Steer, it)
{
    if (it.input->key == 'a' && it.position->x > 0)
        it.position->x--;
    if (it.input->key == 'd' && it.position->x < WIDTH - 1)
        it.position->x++;
}

static void draw(GameWorld *world)
{
    char cells[HEIGHT][WIDTH];
    memset(cells, ' ', sizeof cells);
    GAME_EACH (world, Visible, it) {
        cells[it.position->y][it.position->x] = it.glyph->symbol;
    }
    for (int y = 0; y < HEIGHT; y++)
        printf("|%.*s|\n", WIDTH, cells[y]);
    puts("+-----------+");
}

/* Plays one turn for each key, then draws. */
static void play(GameWorld *world, const char *keys)
{
    for (; *keys && *keys != '\n' && !game_round_get(world)->over; keys++) {
        game_input_get(world)->key = *keys;
        game_update(world, 1);
    }
    draw(world);
}

int main(int argc, char **argv)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;
    game_ship_spawn(world, NULL);

    for (int i = 1; i < argc; i++)
        play(world, argv[i]);

    char line[80];
    while (argc == 1 && !game_round_get(world)->over && fgets(line, sizeof line, stdin))
        play(world, line);

    game_world_destroy(world);
    return 0;
}
