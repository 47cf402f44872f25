/* For tests that forge saves. */
#ifndef RESEAL_H
#define RESEAL_H

#include "state/checksum.h"
#include "state/format.h"

/* Gives the bytes a good length and checksum, if there are enough for those. */
static inline void reseal(unsigned char *save, size_t size)
{
    if (size < WEFT_HEADER_SIZE + WEFT_CHECKSUM_SIZE)
        return;
    weft_little_put(save + WEFT_MAGIC_SIZE + 4, size, 8);
    size -= WEFT_CHECKSUM_SIZE;
    weft_little_put(save + size, weft_checksum_end(weft_checksum_begin(), save, size), 8);
}

#endif
