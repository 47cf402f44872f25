#include "game.weft.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 11, HEIGHT = 5 };

static inline void draw(GameWorld *world)
{
    char cells[HEIGHT][WIDTH];
    memset(cells, ' ', sizeof cells);
    GAME_EACH (world, Visible, it) {
        GamePosition at = *it.position;
        if (at.x >= 0 && at.x < WIDTH && at.y >= 0 && at.y < HEIGHT)
            cells[at.y][at.x] = it.glyph->symbol;
    }
    for (int y = 0; y < HEIGHT; y++)
        printf("|%.*s|\n", WIDTH, cells[y]);
    puts("+-----------+");
}
