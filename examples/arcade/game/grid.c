#include "grid.h"

#include "enemies.h"

#include <string.h>

static int row_of(float y)
{
    return (int)clamp(y / ARCADE_GRID_CELL, 0, ARCADE_GRID_ROWS - 1);
}

static int column_of(float x)
{
    return (int)clamp(x / ARCADE_GRID_CELL, 0, ARCADE_GRID_COLUMNS - 1);
}

ARCADE_SYSTEM(ClearGrid, it)
{
    memset(it.grid->cells, 0, sizeof it.grid->cells);
    it.grid->count = 0;
}

ARCADE_SYSTEM(FillGrid, it)
{
    Vec2 position = it.pose->position;
    uint16_t *first = &it.grid->cells[row_of(position.y)][column_of(position.x)];
    it.grid->residents[it.grid->count++] = (ArcadeResident){it.entity, position, it.look->radius, *first};
    *first = it.grid->count;
}

size_t grid_touching(const ArcadeGrid *grid, Vec2 centre, float radius, const ArcadeResident **found,
                     size_t most)
{
    float reach = radius + (float)LARGEST_ENEMY_RADIUS;
    int left = column_of(centre.x - reach), right = column_of(centre.x + reach);
    int top = row_of(centre.y - reach), bottom = row_of(centre.y + reach);
    size_t count = 0;
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            for (uint16_t i = grid->cells[row][column]; i && count < most; i = grid->residents[i - 1].next) {
                const ArcadeResident *resident = &grid->residents[i - 1];
                if (vec2_within(centre, resident->position, radius + resident->radius))
                    found[count++] = resident;
            }
        }
    }
    return count;
}
