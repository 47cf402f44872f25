/* XXH64 with seed 0: a save's checksum, and a world's hash. */
#ifndef WEFT_CHECKSUM_H
#define WEFT_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

enum { WEFT_STRIPE = 32 };

typedef struct WeftChecksum {
    uint64_t lanes[4];
    uint64_t size;
} WeftChecksum;

WeftChecksum weft_checksum_begin(void);

/* Takes in whole stripes alone, and returns how many bytes that was. */
size_t weft_checksum_add(WeftChecksum *sum, const unsigned char *bytes, size_t size);

typedef struct WeftSummedCopy {
    unsigned char *to;
    const unsigned char *from;
    uint64_t mask;
    uint64_t addend;
} WeftSummedCopy;

/* Takes in whole stripes, and copies as many other bytes meanwhile: the multiplier is the limit, so that
 * costs next to nothing. Returns the OR of `(word & mask) + addend` over the words copied. */
uint64_t weft_checksum_add_and_copy(WeftChecksum *sum, const unsigned char *bytes, size_t size,
                                    const WeftSummedCopy *copy);

/* Takes in the last bytes, however many. */
uint64_t weft_checksum_end(WeftChecksum sum, const unsigned char *bytes, size_t size);

#endif
