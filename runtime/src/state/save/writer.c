#include "state/save/writer.h"

void weft_writer_begin(WeftWriter *writer, WeftPurpose purpose)
{
    memset(writer, 0, offsetof(WeftWriter, stage));
    writer->purpose = purpose;
    writer->window = writer->stage;
    writer->sum = weft_checksum_begin();
}

static void pass_on(WeftWriter *writer, size_t size)
{
    if (writer->sink)
        writer->sink(writer->target, writer->window, size);
    writer->size += size;
    writer->used -= size;
    writer->summed = 0;
    if (writer->window == writer->stage)
        memmove(writer->stage, writer->stage + size, writer->used);
    else
        writer->window += size;
}

void weft_writer_drain(WeftWriter *writer)
{
    if (writer->purpose == WEFT_TO_MEASURE)
        writer->summed = writer->used;
    else if (writer->used - writer->summed >= WEFT_DRAIN_AT / 2)
        writer->summed +=
            weft_checksum_add(&writer->sum, writer->window + writer->summed, writer->used - writer->summed);
    pass_on(writer, writer->summed);
}

uint64_t weft_writer_end(WeftWriter *writer)
{
    uint64_t checksum =
        weft_checksum_end(writer->sum, writer->window + writer->summed, writer->used - writer->summed);
    pass_on(writer, writer->used);
    if (writer->purpose == WEFT_TO_SAVE)
        weft_put(writer, checksum, sizeof checksum);
    pass_on(writer, writer->used);
    return checksum;
}

bool weft_put_numbers(WeftWriter *writer, WeftKind kind, const unsigned char *from, size_t size)
{
    /* Above infinity, the addition carries into the sign. */
    uint64_t signs = kind == WEFT_KIND_F32   ? 0x8000000080000000U
                     : kind == WEFT_KIND_F64 ? 0x8000000000000000U
                                             : 0;
    WeftSummedCopy copy = {weft_room(writer, size), from, ~signs,
                           kind == WEFT_KIND_F32 ? 0x007FFFFF007FFFFFU : 0x000FFFFFFFFFFFFFU};
    size_t waiting = writer->used - size - writer->summed;
    size_t done = (waiting < size ? waiting : size) / WEFT_STRIPE * WEFT_STRIPE;
    uint64_t found =
        done ? weft_checksum_add_and_copy(&writer->sum, writer->window + writer->summed, done, &copy) : 0;
    writer->summed += done;
    if (done < size)
        memcpy(copy.to + done, from + done, size - done);
    for (; signs && done < size; done += 8) {
        uint64_t word = size - done < 8 ? weft_native_get(from + done, 4) : weft_native_get(from + done, 8);
        found |= (word & copy.mask) + copy.addend;
    }
    if (found & signs)
        writer->used -= size;
    return !(found & signs);
}

void weft_put_bytes(WeftWriter *writer, const void *bytes, size_t size)
{
    for (size_t done = 0, part; done < size; done += part) {
        part = size - done < WEFT_MAX_ROOM ? size - done : WEFT_MAX_ROOM;
        memcpy(weft_room(writer, part), (const unsigned char *)bytes + done, part);
    }
}

void weft_put_name(WeftWriter *writer, const char *name)
{
    if (writer->purpose != WEFT_TO_HASH)
        weft_put_bytes(writer, name, strlen(name) + 1);
}
