#include "inspector/message.h"

enum { LONGEST = 64 << 20 };

const unsigned char *weft_in_bytes(WeftIn *in, size_t size)
{
    in->malformed |= size > in->left;
    if (in->malformed)
        return NULL;
    in->next += size;
    in->left -= size;
    return in->next - size;
}

uint64_t weft_in_number(WeftIn *in, size_t size)
{
    const unsigned char *bytes = weft_in_bytes(in, size);
    return bytes ? weft_little_get(bytes, size) : 0;
}

uint32_t weft_in_at_most(WeftIn *in, uint32_t most)
{
    uint64_t number = weft_in_number(in, 4);
    in->malformed |= number > most;
    return in->malformed ? 0 : (uint32_t)number;
}

const char *weft_in_text(WeftIn *in)
{
    const unsigned char *end = memchr(in->next, 0, in->left);
    const unsigned char *text = weft_in_bytes(in, end ? (size_t)(end - in->next) + 1 : SIZE_MAX);
    return text ? (const char *)text : "";
}

unsigned char *weft_out_room(WeftOut *out, size_t size)
{
    out->failed = out->failed || (!out->unlimited && size > LONGEST - out->size) ||
                  (!WEFT_HOLDS(out->bytes, out->size + size + 1) &&
                   !WEFT_GROW_AHEAD(out, out->bytes, out->size + size + 1));
    if (out->failed)
        return NULL;
    out->size += size;
    return out->bytes + out->size - size;
}

void weft_out_bytes(WeftOut *out, const void *bytes, size_t size)
{
    unsigned char *room = weft_out_room(out, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void weft_out_number(WeftOut *out, uint64_t value, size_t size)
{
    unsigned char *room = weft_out_room(out, size);
    if (room)
        weft_little_put(room, value, size);
}

void weft_out_double(WeftOut *out, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    weft_out_number(out, bits, 8);
}

void weft_out_text(WeftOut *out, const char *text)
{
    weft_out_bytes(out, text, strlen(text) + 1);
}

void weft_out_patch(WeftOut *out, size_t at, size_t value)
{
    if (!out->failed)
        weft_little_put(out->bytes + at, value, 4);
}

void weft_out_free(WeftOut *out)
{
    weft_release(out->memory, out->bytes);
    *out = (WeftOut){.memory = out->memory};
}
