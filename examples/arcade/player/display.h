/* All that the game needs of a platform. sdl/display.c and web/display.c each provide it. What fails says
 * why on stderr. */
#ifndef ARCADE_DISPLAY_H
#define ARCADE_DISPLAY_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Rgba {
    uint8_t r, g, b, a;
} Rgba;

typedef struct Box {
    float x, y, width, height;
} Box;

/* The display owns the textures. */
typedef int Texture;
enum { NO_TEXTURE };

typedef enum Blend { BLEND_COVER, BLEND_ADD } Blend;

typedef struct Sprite {
    Texture texture;
    float x, y;    /* its centre */
    float reach;   /* half its side */
    float radians; /* clockwise */
    Rgba tint;     /* multiplies each pixel */
} Sprite;

/* web/keyboard.js lists them in the same order. */
typedef enum Key {
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_REWIND,
    KEY_NOVA,
    KEY_PAUSE,
    KEY_AUTOPILOT,
    KEY_RESTART,
    KEY_SAVE,
    KEY_LOAD,
    KEY_QUIT,
    KEY_NONE,
} Key;

/* A square of `side` pixels each way, row by row. NO_TEXTURE on failure. */
Texture display_texture(const Rgba *pixels, int side, Blend blend);
void display_drop_textures(void);

/* A frame is a begin, fills and sprites from the back to the front, and an end. */
void display_begin(Rgba background);
void display_fill(Box box, Rgba colour);
void display_sprite(const Sprite *sprite);
void display_end(void);

/* Each press once, in order, and then KEY_NONE. */
Key display_next_press(void);
bool display_held(Key key);

double display_seconds(void);

/* Where the packed scene and the quick save are. NULL on failure. Each lasts until the next call. */
const char *display_scene_path(void);
const char *display_save_path(void);
/* Call it after a save is written, so that it outlasts the program. */
bool display_keep_save(void);

#endif
