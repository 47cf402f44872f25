/* Draws into memory, so that it needs no library. A game would hand each sprite to its renderer. */
#include "draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 };

typedef struct Image {
    int width, height;
    uint8_t *rgb;
} Image;

static uint8_t *pixel(Image image, int x, int y)
{
    bool inside = x >= 0 && x < image.width && y >= 0 && y < image.height;
    return inside ? image.rgb + 3 * ((size_t)y * (size_t)image.width + (size_t)x) : NULL;
}

/* Its `rgb` is NULL after a failure. */
static Image read_ppm(const char *path)
{
    Image image = {0};
    char line[32], *rest;
    FILE *file = fopen(path, "rb");
    if (!file)
        return image;
    if (fgets(line, sizeof line, file) && strcmp(line, "P6\n") == 0 && fgets(line, sizeof line, file)) {
        image.width = (int)strtol(line, &rest, 10);
        image.height = (int)strtol(rest, NULL, 10);
        size_t count = (size_t)image.width * (size_t)image.height;
        image.rgb = calloc(count, 3);
        if (image.rgb && !(fgets(line, sizeof line, file) && fread(image.rgb, 3, count, file) == count)) {
            free(image.rgb);
            image.rgb = NULL;
        }
    }
    (void)fclose(file);
    return image;
}

static bool write_ppm(Image image, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    size_t count = (size_t)image.width * (size_t)image.height;
    bool written = fprintf(file, "P6\n%d %d\n255\n", image.width, image.height) > 0 &&
                   fwrite(image.rgb, 3, count, file) == count;
    return fclose(file) == 0 && written;
}

static void blend(uint8_t *to, const uint8_t *from, float opacity)
{
    static const uint8_t transparent[3] = {255, 0, 255};
    if (!to || !from || memcmp(from, transparent, 3) == 0)
        return;
    int alpha = (int)(opacity * 255);
    for (int i = 0; i < 3; i++)
        to[i] = (uint8_t)((from[i] * alpha + to[i] * (255 - alpha) + 127) / 255);
}

static void draw_sprite(Image screen, Image atlas, const GameMap *map, GameSprite sprite, float opacity)
{
    const GameTile *tile = &map->tiles.items[sprite.tile];
    bool swapped = sprite.flips & FLIP_DIAGONAL;
    int width = swapped ? tile->height : tile->width, height = swapped ? tile->width : tile->height;
    int left = (int)sprite.x - width / 2, top = (int)sprite.y - height / 2;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int u = sprite.flips & FLIP_X ? width - 1 - x : x;
            int v = sprite.flips & FLIP_Y ? height - 1 - y : y;
            const uint8_t *from = pixel(atlas, tile->x + (swapped ? v : u), tile->y + (swapped ? u : v));
            blend(pixel(screen, left + x, top + y), from, opacity);
        }
    }
}

/* Those whose layers lie between two others. */
static void draw_entities(GameWorld *world, Image screen, Image atlas, const GameMap *map, int low, int high)
{
    GAME_EACH (world, Visible, it) {
        GameSprite sprite = {it.look->tile, it.look->flips, it.position->x, it.position->y};
        if (it.look->order > low && it.look->order < high && sprite.tile < map->tiles.count)
            draw_sprite(screen, atlas, map, sprite, 1);
    }
}

static void draw_layers(GameWorld *world, Image screen, Image atlas, const GameMap *map)
{
    int below = -1;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const GameLayer *layer = game_layer_row(world, map->layers.items[i]);
        draw_entities(world, screen, atlas, map, below, layer->order);
        for (uint32_t j = 0; j < layer->sprites.count; j++)
            draw_sprite(screen, atlas, map, layer->sprites.items[j], layer->opacity);
        below = layer->order;
    }
    draw_entities(world, screen, atlas, map, below, INT32_MAX);
}

bool draw_map(GameWorld *world, const GameMap *map, const char *path)
{
    if (map->tiles.count < 2)
        return false;
    Image atlas = read_ppm(map->tiles.items[1].image); /* this map has one tileset */
    Image screen = {map->width, map->height, calloc((size_t)map->width * (size_t)map->height, 3)};
    bool drawn = atlas.rgb && screen.rgb;
    if (drawn) {
        draw_layers(world, screen, atlas, map);
        drawn = write_ppm(screen, path);
    }
    free(atlas.rgb);
    free(screen.rgb);
    return drawn;
}
