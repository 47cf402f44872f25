#ifndef DRAW_H
#define DRAW_H

#include "game.weft.h"

typedef struct Image {
    int width, height;
    uint8_t *rgb;
} Image;

typedef struct Canvas {
    const GameMap *map;
    Image atlas, screen;
    GamePosition (*place)(GameWorld *world, WeftEntity entity); /* where to draw it; NULL: at its Position */
} Canvas;

/* Reads the map's tiles. Close it after a failure too. */
bool canvas_open(Canvas *canvas, const GameMap *map);
void canvas_close(Canvas *canvas);

/* Draws the map, with the entities between its layers. */
void canvas_draw(const Canvas *canvas, GameWorld *world);

/* As a PPM picture. */
bool canvas_write(const Canvas *canvas, const char *path);

#endif
