#include "sprites.h"

/* A shape faces right on a grid from 0 to 8, so its radius is 4 units. Its texture leaves room for the halo.
 */
enum { RADIUS = 4, REACH = 7 };

static const struct {
    Drawing drawing;
    int pixels;
} shapes[ArcadeShape_Count] = {
    [ARCADE_SHAPE_SHIP] = {{"8400240884 3464", .width = 0.55f, .halo = 3, .solid = true}, 128},
    [ARCADE_SHAPE_TURRET] = {{"214163654727050321 3484", .width = 0.9f, .halo = 3, .solid = true}, 64},
    [ARCADE_SHAPE_MOTE] = {{"8441044784", .width = 1, .halo = 3, .solid = true}, 40},
    [ARCADE_SHAPE_DART] = {{"8401240784", .width = 0.9f, .halo = 3, .solid = true}, 46},
    [ARCADE_SHAPE_BRUTE] = {{"84602004286884 64323664", .width = 0.5f, .halo = 3, .solid = true}, 112},
    [ARCADE_SHAPE_RIFT] = {{"4084480440 1171771711 44", .width = 0.2f, .halo = 3}, 256},
    [ARCADE_SHAPE_BOLT] = {{"0484", .width = 1.1f, .halo = 3}, 64},
    [ARCADE_SHAPE_SPARK] = {{"1474", .width = 1.1f, .halo = 3}, 36},
    [ARCADE_SHAPE_GLOW] = {{"44", .halo = REACH}, 64},
    [ARCADE_SHAPE_RING] = {{"44", .width = 0.08f, .halo = 1, .radius = RADIUS}, 384},
};

bool sprites_make(Sprites *sprites)
{
    for (int i = 0; i < ArcadeShape_Count; i++) {
        const Drawing *drawing = &shapes[i].drawing;
        Blend blend = drawing->solid ? BLEND_COVER : BLEND_ADD;
        sprites->textures[i] = neon_texture(drawing, (Vec2){RADIUS, RADIUS}, REACH, shapes[i].pixels, blend);
        if (!sprites->textures[i])
            return false;
    }
    return true;
}

void sprites_draw(const Sprites *sprites, const ArcadeStamp *stamp)
{
    ArcadeColour colour = stamp->look.colour;
    display_sprite(&(Sprite){
        .texture = sprites->textures[stamp->look.shape],
        .x = stamp->position.x,
        .y = stamp->position.y,
        .reach = stamp->look.radius * (float)REACH / (float)RADIUS,
        .radians = atan2f(stamp->facing.y, stamp->facing.x),
        .tint = {colour.r, colour.g, colour.b, (uint8_t)(255 * clamp(stamp->opacity, 0, 1))},
    });
}
