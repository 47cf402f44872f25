#include "state/checksum.h"

#include "base/bytes.h"

#define PRIME1 0x9E3779B185EBCA87U
#define PRIME2 0xC2B2AE3D27D4EB4FU
#define PRIME3 0x165667B19E3779F9U
#define PRIME4 0x85EBCA77C2B2AE63U
#define PRIME5 0x27D4EB2F165667C5U

WEFT_INLINE uint64_t rotate(uint64_t value, int bits)
{
    return value << bits | value >> (64 - bits);
}

WEFT_INLINE uint64_t stir(uint64_t lane, uint64_t word)
{
    lane = rotate(lane + word * PRIME2, 31) * PRIME1;
#if defined(__GNUC__) || defined(__clang__)
    __asm__("" : "+r"(lane)); /* 64-bit vector multiplies are slower than four plain ones */
#endif
    return lane;
}

WeftChecksum weft_checksum_begin(void)
{
    return (WeftChecksum){{PRIME1 + PRIME2, PRIME2, 0, 0 - PRIME1}, 0};
}

WEFT_INLINE void add_stripe(WeftChecksum *sum, const unsigned char *bytes)
{
    sum->lanes[0] = stir(sum->lanes[0], weft_little_get(bytes, 8));
    sum->lanes[1] = stir(sum->lanes[1], weft_little_get(bytes + 8, 8));
    sum->lanes[2] = stir(sum->lanes[2], weft_little_get(bytes + 16, 8));
    sum->lanes[3] = stir(sum->lanes[3], weft_little_get(bytes + 24, 8));
}

size_t weft_checksum_add(WeftChecksum *sum, const unsigned char *bytes, size_t size)
{
    WeftChecksum own = *sum;
    size -= size % WEFT_STRIPE;
    for (const unsigned char *end = bytes + size; bytes < end; bytes += WEFT_STRIPE)
        add_stripe(&own, bytes);
    own.size += size;
    *sum = own;
    return size;
}

/* Half a stripe where the compiler has vectors, and else a word. */
#if defined(__GNUC__) || defined(__clang__)
typedef uint64_t Words __attribute__((vector_size(16)));
#else
typedef uint64_t Words;
#endif

uint64_t weft_checksum_add_and_copy(WeftChecksum *sum, const unsigned char *bytes, size_t size,
                                    const WeftSummedCopy *job)
{
    WeftSummedCopy copy = *job;
    WeftChecksum own = *sum;
    Words found = {0};
    for (size_t at = 0; at < size; at += WEFT_STRIPE) {
        add_stripe(&own, bytes + at);
        for (size_t part = 0; part < WEFT_STRIPE; part += sizeof(Words)) {
            Words words;
            memcpy(&words, copy.from + at + part, sizeof words);
            memcpy(copy.to + at + part, &words, sizeof words);
            found |= (words & copy.mask) + copy.addend;
        }
    }
    own.size += size;
    *sum = own;
    uint64_t halves[2] = {0};
    memcpy(halves, &found, sizeof found);
    return halves[0] | halves[1];
}

static uint64_t join_lanes(const uint64_t lanes[4])
{
    uint64_t hash = rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
    for (int i = 0; i < 4; i++)
        hash = (hash ^ stir(0, lanes[i])) * PRIME1 + PRIME4;
    return hash;
}

uint64_t weft_checksum_end(WeftChecksum sum, const unsigned char *bytes, size_t size)
{
    size_t at = weft_checksum_add(&sum, bytes, size);
    uint64_t hash = (sum.size ? join_lanes(sum.lanes) : PRIME5) + sum.size + (size - at);
    for (; size - at >= 8; at += 8)
        hash = rotate(hash ^ stir(0, weft_little_get(bytes + at, 8)), 27) * PRIME1 + PRIME4;
    for (; size - at >= 4; at += 4)
        hash = rotate(hash ^ weft_little_get(bytes + at, 4) * PRIME1, 23) * PRIME2 + PRIME3;
    for (; at < size; at++)
        hash = rotate(hash ^ bytes[at] * PRIME5, 11) * PRIME1;
    hash = (hash ^ hash >> 33) * PRIME2;
    hash = (hash ^ hash >> 29) * PRIME3;
    return hash ^ hash >> 32;
}
