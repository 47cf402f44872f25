/* Draws into memory, so that it needs no library. A game would hand each sprite to its renderer. */
#include "draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 };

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

bool canvas_write(const Canvas *canvas, const char *path)
{
    Image image = canvas->screen;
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

static void draw_sprite(const Canvas *canvas, GameSprite sprite, float opacity)
{
    const GameTile *tile = &canvas->map->tiles.items[sprite.tile];
    bool swapped = sprite.flips & FLIP_DIAGONAL;
    int width = swapped ? tile->height : tile->width, height = swapped ? tile->width : tile->height;
    int left = (int)sprite.x - width / 2, top = (int)sprite.y - height / 2;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int u = sprite.flips & FLIP_X ? width - 1 - x : x;
            int v = sprite.flips & FLIP_Y ? height - 1 - y : y;
            const uint8_t *from =
                pixel(canvas->atlas, tile->x + (swapped ? v : u), tile->y + (swapped ? u : v));
            blend(pixel(canvas->screen, left + x, top + y), from, opacity);
        }
    }
}

/* Those whose layers lie between two others. */
static void draw_entities(const Canvas *canvas, GameWorld *world, int low, int high)
{
    GAME_EACH (world, Visible, it) {
        GamePosition at = canvas->place ? canvas->place(world, it.entity) : *it.position;
        GameSprite sprite = {it.look->tile, it.look->flips, at.x, at.y};
        if (it.look->order > low && it.look->order < high && sprite.tile < canvas->map->tiles.count)
            draw_sprite(canvas, sprite, 1);
    }
}

void canvas_draw(const Canvas *canvas, GameWorld *world)
{
    int below = -1;
    memset(canvas->screen.rgb, 0, 3 * (size_t)canvas->screen.width * (size_t)canvas->screen.height);
    for (uint32_t i = 0; i < canvas->map->layers.count; i++) {
        const GameLayer *layer = game_layer_row(world, canvas->map->layers.items[i]);
        draw_entities(canvas, world, below, layer->order);
        for (uint32_t j = 0; j < layer->sprites.count; j++)
            draw_sprite(canvas, layer->sprites.items[j], layer->opacity);
        below = layer->order;
    }
    draw_entities(canvas, world, below, INT32_MAX);
}

bool canvas_open(Canvas *canvas, const GameMap *map)
{
    *canvas = (Canvas){.map = map};
    if (map->tiles.count < 2)
        return false;
    canvas->atlas = read_ppm(map->tiles.items[1].image); /* the map has one tileset */
    canvas->screen = (Image){map->width, map->height, calloc((size_t)map->width * (size_t)map->height, 3)};
    return canvas->atlas.rgb && canvas->screen.rgb;
}

void canvas_close(Canvas *canvas)
{
    free(canvas->atlas.rgb);
    free(canvas->screen.rgb);
}
