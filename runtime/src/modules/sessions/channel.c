#include "modules/sessions/channel.h"

#include "base/bytes.h"

#include <weft/internal/access.h>

enum { LENGTH_BYTES = 4, LEAST_ROOM = 2048, KEPT_ROOM = 1 << 16, FIRST_EXTRA_RATE = 3 };

/* Makes the part at least that long. False: out of memory. */
static bool part_extend(WeftStreamPart *part, WeftMemory *memory, size_t size)
{
    if (size <= part->size)
        return true;
    /* Moving no more than was dropped keeps the cost linear. */
    if (part->first && part->first >= part->size) {
        memmove(part->bytes, part->bytes + part->first, part->size);
        part->first = 0;
    }
    size_t end = part->first + size;
    if (!weft_grow(memory, &part->bytes, end < LEAST_ROOM ? LEAST_ROOM : end, 1, true))
        return false;
    part->size = size;
    return true;
}

static void part_drop(WeftStreamPart *part, WeftMemory *memory, size_t size)
{
    part->first += size;
    part->size -= size;
    part->offset += (uint32_t)size;
    if (weft_allocated_size(part->bytes) <= KEPT_ROOM || part->size > LEAST_ROOM)
        return;
    /* A save has gone through. */
    unsigned char *bytes = weft_allocate_zeroed(memory, LEAST_ROOM, 0);
    if (!bytes)
        return;
    memcpy(bytes, part->bytes + part->first, part->size);
    weft_release(memory, part->bytes);
    part->bytes = bytes;
    part->first = 0;
}

void weft_channel_reset(WeftChannel *channel, WeftMemory *memory)
{
    uint32_t limit = channel->limit;
    uint32_t widest = channel->widest;
    weft_release(memory, channel->out.bytes);
    weft_release(memory, channel->in.bytes);
    memset(channel, 0, sizeof *channel);
    channel->limit = limit;
    channel->widest = widest;
}

unsigned char *weft_channel_push(WeftChannel *channel, WeftMemory *memory, size_t size)
{
    enum { MOST_WAITING = INT32_MAX - LENGTH_BYTES };
    size_t start = channel->out.size;
    if (size > MOST_WAITING || start > MOST_WAITING - size ||
        !part_extend(&channel->out, memory, start + LENGTH_BYTES + size))
        return NULL;
    unsigned char *message = channel->out.bytes + channel->out.first + start;
    weft_little_put(message, size, LENGTH_BYTES);
    return message + LENGTH_BYTES;
}

static size_t length_at(const WeftChannel *channel, size_t cursor)
{
    return (size_t)weft_little_get(channel->in.bytes + channel->in.first + cursor, LENGTH_BYTES);
}

bool weft_channel_peek(const WeftChannel *channel, size_t *cursor, WeftBitReader *message)
{
    size_t left = channel->ready - *cursor;
    if (left < LENGTH_BYTES || length_at(channel, *cursor) > left - LENGTH_BYTES)
        return false;
    *message = (WeftBitReader){channel->in.bytes + channel->in.first + *cursor + LENGTH_BYTES,
                               length_at(channel, *cursor), 0};
    *cursor += LENGTH_BYTES + message->size;
    return true;
}

void weft_channel_pop(WeftChannel *channel, WeftMemory *memory, size_t cursor)
{
    channel->ready -= cursor;
    part_drop(&channel->in, memory, cursor);
}

bool weft_channel_is_stuck(const WeftChannel *channel)
{
    return channel->ready >= LENGTH_BYTES && length_at(channel, 0) > channel->limit;
}

/* Some loss is the network's nature, and slowing down for it would stall a transfer. So the rate halves only
 * when a good third had to be sent again, and else grows while there is use for more. */
void weft_channel_begin_tick(WeftChannel *channel, WeftPace *pace)
{
    if (channel->oldest == channel->next) {
        channel->progress_at = pace->tick;
        channel->extra_rate = channel->next ? channel->extra_rate : FIRST_EXTRA_RATE;
    }
    if (pace->tick - channel->round_began >= pace->patience) {
        if (channel->round_resent * 5 > channel->round_sent * 2)
            channel->extra_rate /= 2;
        else if (channel->round_was_full)
            channel->extra_rate += channel->extra_rate + 1;
        channel->round_began = pace->tick;
        channel->round_sent = channel->round_resent = 0;
        channel->round_was_full = false;
    }
    if (channel->extra_rate >= pace->most)
        channel->extra_rate = pace->most - 1;
    pace->cursor = channel->oldest;
    pace->left = 1 + channel->extra_rate;
}

static WeftSegment *segment_of(WeftChannel *channel, uint32_t number)
{
    return &channel->segments[number % WEFT_SEGMENTS];
}

bool weft_channel_write_segment(WeftChannel *channel, WeftPace *pace, WeftBitWriter *out)
{
    while (pace->cursor != channel->next &&
           (segment_of(channel, pace->cursor)->arrived ||
            pace->tick - segment_of(channel, pace->cursor)->sent_at < pace->patience))
        pace->cursor++;
    size_t uncut = channel->out.size - (channel->cut - channel->out.offset);
    bool is_new = pace->cursor == channel->next;
    if (is_new && (!uncut || channel->next - channel->oldest == WEFT_SEGMENTS))
        return false;
    channel->round_was_full |= !pace->left;
    if (!pace->left)
        return false;
    WeftSegment *segment = segment_of(channel, pace->cursor);
    weft_bits_put(out, pace->cursor++, 32);
    if (is_new) {
        size_t room = out->room - weft_bits_size(out) - 4;
        *segment = (WeftSegment){.offset = channel->cut, .size = (uint16_t)(uncut < room ? uncut : room)};
        channel->cut += segment->size;
        channel->next++;
    }
    weft_bits_put(out, segment->offset, 32);
    memcpy(out->bytes + weft_bits_size(out),
           channel->out.bytes + channel->out.first + (segment->offset - channel->out.offset), segment->size);
    out->at += (size_t)segment->size * 8;
    segment->sent_at = pace->tick;
    pace->left--;
    channel->round_sent++;
    channel->round_resent += !is_new;
    return true;
}

static bool came_early(const WeftChannel *channel, uint32_t number)
{
    return (channel->early[number % WEFT_SEGMENTS / 64] & weft_bit(number)) != 0;
}

bool weft_channel_read_segment(WeftChannel *channel, WeftMemory *memory, WeftBitReader *in)
{
    uint32_t number = weft_bits_get32(in, 32);
    uint32_t offset = weft_bits_get32(in, 32);
    if (weft_bits_overran(in) || weft_bits_ended(in))
        return false;
    size_t size = in->size - in->at / 8;
    uint32_t ahead = number - channel->expected;
    if (ahead > INT32_MAX || (ahead < WEFT_SEGMENTS && came_early(channel, number)))
        return channel->owes_receipt = true; /* the last one was lost */
    /* So one packet cannot claim more memory than those before it could fill. */
    uint64_t start = offset - channel->in.offset;
    if (ahead >= WEFT_SEGMENTS || start < channel->ready ||
        start - channel->ready > (uint64_t)ahead * channel->widest ||
        start > (uint64_t)channel->limit + LENGTH_BYTES ||
        !part_extend(&channel->in, memory, (size_t)start + size))
        return false;
    memcpy(channel->in.bytes + channel->in.first + start, weft_bits_take(in, size), size);
    channel->ends[number % WEFT_SEGMENTS] = offset + (uint32_t)size;
    channel->early[number % WEFT_SEGMENTS / 64] |= weft_bit(number);
    for (; came_early(channel, channel->expected); channel->expected++) {
        channel->early[channel->expected % WEFT_SEGMENTS / 64] &= ~weft_bit(channel->expected);
        size_t end = channel->ends[channel->expected % WEFT_SEGMENTS] - channel->in.offset;
        if (end > channel->ready && end <= channel->in.size)
            channel->ready = end;
    }
    return channel->owes_receipt = true;
}

/* The first that is missing, then a bit for each from there up to the last that has come. */
void weft_channel_write_receipt(WeftChannel *channel, WeftBitWriter *out)
{
    uint32_t count = WEFT_SEGMENTS;
    while (count && !came_early(channel, channel->expected + count - 1))
        count--;
    weft_bits_put(out, channel->expected, 32);
    for (uint32_t i = 0; i < count; i++)
        weft_bits_put(out, came_early(channel, channel->expected + i), 1);
    channel->owes_receipt = false;
}

bool weft_channel_read_receipt(WeftChannel *channel, WeftMemory *memory, WeftBitReader *in, uint32_t tick)
{
    uint32_t expected = weft_bits_get32(in, 32);
    if (weft_bits_overran(in) || expected - channel->oldest > channel->next - channel->oldest)
        return false;
    for (uint32_t number = expected; number != channel->next; number++)
        segment_of(channel, number)->arrived |= weft_bits_get(in, 1) != 0;
    if (expected == channel->oldest)
        return true;
    channel->oldest = expected;
    channel->progress_at = tick;
    uint32_t offset = expected == channel->next ? channel->cut : segment_of(channel, expected)->offset;
    part_drop(&channel->out, memory, offset - channel->out.offset);
    return true;
}
