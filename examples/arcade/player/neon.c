#include "neon.h"

#include <stdlib.h>

static Vec2 point_at(const char *digits)
{
    return (Vec2){(float)(digits[0] - '0'), (float)(digits[1] - '0')};
}

static bool line_goes_on(const char *digits)
{
    return digits[2] != '\0' && digits[2] != ' ';
}

static float distance_to_lines(const char *lines, Vec2 point)
{
    float least = INFINITY;
    for (const char *at = lines; *at; at += at[2] == ' ' ? 3 : 2) {
        Vec2 from = point_at(at), to = line_goes_on(at) ? point_at(at + 2) : from;
        Vec2 line = vec2_between(from, to);
        float share = vec2_dot(vec2_between(from, point), line) / fmaxf(vec2_dot(line, line), 1);
        least = fminf(least, vec2_length(vec2_between(vec2_mix(from, to, clamp(share, 0, 1)), point)));
    }
    return least;
}

/* A ray from inside crosses the outline an odd number of times. */
static bool inside_first_line(const char *lines, Vec2 point)
{
    bool inside = false;
    for (const char *at = lines; line_goes_on(at); at += 2) {
        Vec2 from = point_at(at), to = point_at(at + 2);
        if ((from.y > point.y) != (to.y > point.y))
            inside ^= point.x < vec2_mix(from, to, (point.y - from.y) / (to.y - from.y)).x;
    }
    return inside;
}

static Rgba shade(const Drawing *drawing, Vec2 point, float pixel)
{
    float distance = fabsf(distance_to_lines(drawing->lines, point) - drawing->radius);
    float line = drawing->width > 0 ? clamp((drawing->width / 2 - distance) / pixel + 0.5f, 0, 1) : 0;
    float nearness = clamp(1 - distance / drawing->halo, 0, 1);
    float light = fmaxf(line, (drawing->width > 0 ? 0.45f : 0.5f) * nearness * nearness * nearness);
    bool body = drawing->solid && inside_first_line(drawing->lines, point);
    uint8_t grey = (uint8_t)(body ? 255 * fmaxf(light, 0.25f) : 255);
    return (Rgba){grey, grey, grey, (uint8_t)(body ? 255 : 255 * light)};
}

Texture neon_texture(const Drawing *drawing, Vec2 centre, float reach, int pixels, Blend blend)
{
    Rgba *image = calloc((size_t)pixels * (size_t)pixels, sizeof *image);
    if (!image)
        return NO_TEXTURE;
    float pixel = 2 * reach / (float)pixels;
    Vec2 corner = {centre.x - reach + pixel / 2, centre.y - reach + pixel / 2};
    for (int y = 0; y < pixels; y++) {
        for (int x = 0; x < pixels; x++)
            image[y * pixels + x] =
                shade(drawing, vec2_along(corner, (Vec2){(float)x, (float)y}, pixel), pixel);
    }
    Texture texture = display_texture(image, pixels, blend);
    free(image);
    return texture;
}
