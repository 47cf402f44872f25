/* The display in a browser. It passes each call to what page.js has put in `Module`. */
#include "display.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

/* clang-format off */
EM_JS(Texture, display_texture, (const Rgba *pixels, int side, Blend blend), {
    return Module.canvasDisplay.texture(HEAPU8.subarray(pixels, pixels + 4 * side * side), side, blend);
})
EM_JS(void, display_drop_textures, (void), { Module.canvasDisplay.dropTextures(); })
EM_JS(void, canvas_begin, (uint32_t colour), { Module.canvasDisplay.begin(colour); })
EM_JS(void, canvas_fill, (float x, float y, float width, float height, uint32_t colour), {
    Module.canvasDisplay.fill(x, y, width, height, colour);
})
EM_JS(void, canvas_sprite, (Texture texture, float x, float y, float reach, float radians, uint32_t tint), {
    Module.canvasDisplay.sprite(texture, x, y, reach, radians, tint);
})
EM_JS(Key, display_next_press, (void), { return Module.keyboard.nextPress(); })
EM_JS(bool, display_held, (Key key), { return Module.keyboard.held(key); })
EM_JS(bool, display_keep_save, (void), { return Module.keepSave(); })
/* clang-format on */

static uint32_t packed(Rgba colour)
{
    return (uint32_t)colour.r << 24 | (uint32_t)colour.g << 16 | (uint32_t)colour.b << 8 | colour.a;
}

void display_begin(Rgba background)
{
    canvas_begin(packed(background));
}

void display_fill(Box box, Rgba colour)
{
    canvas_fill(box.x, box.y, box.width, box.height, packed(colour));
}

void display_sprite(const Sprite *sprite)
{
    canvas_sprite(sprite->texture, sprite->x, sprite->y, sprite->reach, sprite->radians,
                  packed(sprite->tint));
}

/* The browser shows the canvas when the frame returns. */
void display_end(void)
{
}

double display_seconds(void)
{
    return emscripten_get_now() / 1000;
}

/* Both are in Emscripten's file system, where page.js puts them. */
const char *display_scene_path(void)
{
    return "arcade.scene";
}

const char *display_save_path(void)
{
    return "quick.save";
}
#endif
