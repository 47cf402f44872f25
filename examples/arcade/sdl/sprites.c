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

bool sprites_make(Sprites *sprites, SDL_Renderer *renderer)
{
    sprites->renderer = renderer;
    for (int i = 0; i < ArcadeShape_Count; i++) {
        const Drawing *drawing = &shapes[i].drawing;
        sprites->textures[i] =
            neon_texture(renderer, drawing, (Vec2){RADIUS, RADIUS}, REACH, shapes[i].pixels);
        if (!sprites->textures[i])
            return false;
        SDL_SetTextureBlendMode(sprites->textures[i],
                                drawing->solid ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD);
    }
    return true;
}

void sprites_draw(const Sprites *sprites, const ArcadeStamp *stamp)
{
    SDL_Texture *texture = sprites->textures[stamp->look.shape];
    float reach = stamp->look.radius * (float)REACH / (float)RADIUS;
    SDL_FRect place = {stamp->position.x - reach, stamp->position.y - reach, 2 * reach, 2 * reach};
    float degrees = atan2f(stamp->facing.y, stamp->facing.x) * 57.29578f;
    SDL_SetTextureColorMod(texture, stamp->look.colour.r, stamp->look.colour.g, stamp->look.colour.b);
    SDL_SetTextureAlphaMod(texture, (Uint8)(255 * stamp->opacity));
    SDL_RenderCopyExF(sprites->renderer, texture, NULL, &place, degrees, NULL, SDL_FLIP_NONE);
}
