/* A world's hash is the checksum of its encoding. */
#include "encode.h"

#include <weft/internal/state.h>

uint64_t weft_world_hash(const WeftManager *manager)
{
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_HASH);
    weft_encode_world(&writer, manager);
    return weft_writer_end(&writer);
}
