/* Capitals and digits, drawn with strokes. Any other character is a space. */
#ifndef ARCADE_FONT_H
#define ARCADE_FONT_H

#include "neon.h"

typedef struct Font {
    Texture glyphs[UINT8_MAX + 1];
    float unit;
} Font;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

bool font_make(Font *font, int height);

float font_width(const Font *font, const char *text);

/* `at` is on the text's top edge. */
void font_draw(const Font *font, Vec2 at, Align align, Rgba colour, const char *text);

#endif
