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
    if (writer->window == writer->stage)
        memmove(writer->stage, writer->stage + size, writer->used);
    else
        writer->window += size;
}

void weft_writer_drain(WeftWriter *writer)
{
    pass_on(writer, writer->purpose == WEFT_TO_MEASURE
                        ? writer->used
                        : weft_checksum_add(&writer->sum, writer->window, writer->used));
}

uint64_t weft_writer_end(WeftWriter *writer)
{
    uint64_t checksum = weft_checksum_end(writer->sum, writer->window, writer->used);
    pass_on(writer, writer->used);
    if (writer->purpose == WEFT_TO_SAVE)
        weft_put(writer, checksum, sizeof checksum);
    pass_on(writer, writer->used);
    return checksum;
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
