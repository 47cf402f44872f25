#include "grid.h"

#include "enemies.h"
#include "game.h"

#include <string.h>

enum { CELL = 32, COLUMNS = ARENA_WIDTH / CELL, ROWS = ARENA_HEIGHT / CELL };

_Static_assert(sizeof((ArcadeGrid *)0)->cells == sizeof(uint16_t[ROWS][COLUMNS]),
               "the cells must cover the arena");
_Static_assert(sizeof((ArcadeGrid *)0)->residents > sizeof(ArcadeResident[MOST_ENEMIES]),
               "every enemy must fit");

static int cell_of(float coordinate, int cells)
{
    return (int)clamp(coordinate / CELL, 0, (float)cells - 1);
}

ARCADE_SYSTEM(ClearGrid, it)
{
    memset(it.grid->cells, 0, sizeof it.grid->cells);
    it.grid->count = 0;
}

ARCADE_SYSTEM(FillGrid, it)
{
    Vec2 position = it.pose->position;
    uint16_t *first = &it.grid->cells[cell_of(position.y, ROWS)][cell_of(position.x, COLUMNS)];
    it.grid->residents[++it.grid->count] = (ArcadeResident){it.entity, position, it.look->radius, *first};
    *first = it.grid->count;
}

size_t grid_touching(const ArcadeGrid *grid, Vec2 centre, float radius, const ArcadeResident **found,
                     size_t most)
{
    float reach = radius + LARGEST_ENEMY_RADIUS;
    int left = cell_of(centre.x - reach, COLUMNS), right = cell_of(centre.x + reach, COLUMNS);
    int top = cell_of(centre.y - reach, ROWS), bottom = cell_of(centre.y + reach, ROWS);
    size_t count = 0;
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            for (uint16_t i = grid->cells[row][column]; i && count < most; i = grid->residents[i].next) {
                const ArcadeResident *resident = &grid->residents[i];
                if (vec2_within(centre, resident->position, radius + resident->radius))
                    found[count++] = resident;
            }
        }
    }
    return count;
}
