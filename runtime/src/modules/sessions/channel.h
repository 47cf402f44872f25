/* Messages of any size that arrive once and in order. They form a stream, which is cut into numbered
 * segments. Receipts say which have come, and the others are sent again. */
#ifndef WEFT_CHANNEL_H
#define WEFT_CHANNEL_H

#include "base/memory.h"
#include "modules/sessions/bits.h"

enum { WEFT_SEGMENTS = 256 }; /* on their way at once */

/* A part of the stream. Offsets in the stream wrap. */
typedef struct WeftStreamPart {
    unsigned char *bytes;
    size_t first;    /* those before it are done with */
    size_t size;     /* from there */
    uint32_t offset; /* of the first */
} WeftStreamPart;

typedef struct WeftSegment {
    uint32_t offset;
    uint32_t sent_at;
    uint16_t size;
    bool arrived;
} WeftSegment;

/* Start it zeroed, but for `limit` and `widest`. */
typedef struct WeftChannel {
    WeftStreamPart out;
    WeftSegment segments[WEFT_SEGMENTS]; /* by number */
    uint32_t oldest;                     /* the first with no receipt */
    uint32_t next;
    uint32_t cut;         /* the offset up to which segments were made */
    uint32_t progress_at; /* the tick at which `oldest` last moved, or nothing waited */

    /* Pacing. A round lasts as long as a receipt may take. */
    uint32_t extra_rate; /* segments in a tick, beyond the first */
    uint32_t round_began;
    uint32_t round_sent;
    uint32_t round_resent;
    bool round_was_full;

    WeftStreamPart in;
    uint32_t limit;  /* of a message that comes in; at most 2^30 */
    uint32_t widest; /* of a packet */
    uint32_t expected;
    size_t ready;                 /* bytes of `in` with no gap among them */
    uint32_t ends[WEFT_SEGMENTS]; /* the offset after each that has come early */
    uint64_t early[WEFT_SEGMENTS / 64];
    bool owes_receipt;
} WeftChannel;

/* Frees its memory, and leaves it as new. */
void weft_channel_reset(WeftChannel *channel, WeftMemory *memory);

/* Queues a message, and returns the room for it. NULL: out of memory, not yet reported. */
unsigned char *weft_channel_push(WeftChannel *channel, WeftMemory *memory, size_t size);

/* Gives the whole message at `*cursor`, which starts at 0, and moves that past it. False: none has come. */
bool weft_channel_peek(const WeftChannel *channel, size_t *cursor, WeftBitReader *message);
/* Drops the messages before the cursor. */
void weft_channel_pop(WeftChannel *channel, WeftMemory *memory, size_t cursor);
/* Whether the next message is over the limit, and so will never be whole. */
bool weft_channel_is_stuck(const WeftChannel *channel);

/* The rest serves the connection. */

typedef struct WeftPace {
    uint32_t tick;
    uint32_t patience; /* ticks after which a segment counts as lost */
    uint32_t most;     /* segments in a tick */
    uint32_t cursor;   /* these two are the channel's */
    uint32_t left;
} WeftPace;

void weft_channel_begin_tick(WeftChannel *channel, WeftPace *pace);
/* Fills the packet with the next segment that is due in this tick. False: there is none. */
bool weft_channel_write_segment(WeftChannel *channel, WeftPace *pace, WeftBitWriter *out);
void weft_channel_write_receipt(WeftChannel *channel, WeftBitWriter *out);

/* False: it is impossible, or there is no room for it, and nothing has changed. */
bool weft_channel_read_segment(WeftChannel *channel, WeftMemory *memory, WeftBitReader *in);
bool weft_channel_read_receipt(WeftChannel *channel, WeftMemory *memory, WeftBitReader *in, uint32_t tick);

#endif
