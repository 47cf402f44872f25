#include "game.weft.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 11, HEIGHT = 5 };

static inline void draw(GameWorld *world)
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
