#include "font.h"

#include <string.h>

/* In grid units. A glyph's texture reaches past it, for the halo. */
enum { WIDTH = 4, HEIGHT = 6, ADVANCE = 6, REACH = 5 };

static const char *const strokes[] = {
    ['A'] = "0602204246 0444",
    ['B'] = "06003041423303 3344453606",
    ['C'] = "4130100105163645",
    ['D'] = "00304145360600",
    ['E'] = "40000646 0333",
    ['F'] = "400006 0333",
    ['G'] = "41301001051636454323",
    ['H'] = "0006 4046 0343",
    ['I'] = "1030 2026 1636",
    ['J'] = "4045361605",
    ['K'] = "0006 401346 0313",
    ['L'] = "000646",
    ['M'] = "0600234046",
    ['N'] = "06004640",
    ['O'] = "103041453616050110",
    ['P'] = "06003041423303",
    ['Q'] = "103041453616050110 2446",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['U'] = "000516364540",
    ['V'] = "002640",
    ['W'] = "0006234640",
    ['X'] = "0046 4006",
    ['Y'] = "002340 2326",
    ['Z'] = "00400646",
    ['0'] = "103041453616050110 3214",
    ['1'] = "112026 1636",
    ['2'] = "01103041420646",
    ['3'] = "01103041423323 334445361605",
    ['4'] = "36300444",
    ['5'] = "400002324345361605",
    ['6'] = "30100105163645443303",
    ['7'] = "004016",
    ['8'] = "13020110304142331304051636454433",
    ['9'] = "16364541301001021343",
};

bool font_make(Font *font, int height)
{
    *font = (Font){.unit = (float)height / (float)HEIGHT};
    /* Small text is made at twice its size, to stay sharp in a larger window. */
    int pixels = (int)(2 * REACH * fmaxf(font->unit, fminf(2 * font->unit, 6)));
    for (size_t i = 0; i < sizeof strokes / sizeof *strokes; i++) {
        if (!strokes[i])
            continue;
        Drawing glyph = {strokes[i], .width = 0.45f + 0.6f / font->unit, .halo = 2};
        Vec2 centre = {(float)WIDTH / 2.0f, (float)HEIGHT / 2.0f};
        font->glyphs[i] = neon_texture(&glyph, centre, REACH, pixels, BLEND_COVER);
        if (!font->glyphs[i])
            return false;
    }
    return true;
}

float font_width(const Font *font, const char *text)
{
    return ((float)strlen(text) * (float)ADVANCE - (ADVANCE - WIDTH)) * font->unit;
}

void font_draw(const Font *font, Vec2 at, Align align, Rgba colour, const char *text)
{
    float left = at.x - font_width(font, text) * (float)align / 2;
    Sprite letter = {.x = left + (float)WIDTH / 2.0f * font->unit,
                     .y = at.y + (float)HEIGHT / 2.0f * font->unit,
                     .reach = (float)REACH * font->unit,
                     .tint = colour};
    for (; *text; text++) {
        letter.texture = font->glyphs[(uint8_t)*text];
        if (letter.texture)
            display_sprite(&letter);
        letter.x += (float)ADVANCE * font->unit;
    }
}
