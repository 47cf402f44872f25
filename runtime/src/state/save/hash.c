/* A world's hash is the checksum of its encoding. */
#include "state/save/encode.h"

uint64_t weft_world_hash(const WeftManager *manager, const WeftSaver *const *modules)
{
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_HASH);
    weft_encode_world(&writer, manager, modules);
    return weft_writer_end(&writer);
}
