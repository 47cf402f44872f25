/* A server's packet starts with one bit.
 *
 * 0: a bit, and the frame in 32 bits if that is set, else in 16; the frames since the horizon, which is the
 *    frame of the newest acknowledged packet; a bit, set in a step's first packet, and then the receipt for
 *    input; and runs of records to its end.
 * 1: a piece of a transfer: the transfer's frame, its count of pieces and this one's index, in 32 bits each;
 *    the size of all but the last in 16; and whole bytes. Together those are the horizon and runs of records.
 */
#ifndef WEFT_REPLICATION_WIRE_H
#define WEFT_REPLICATION_WIRE_H

enum {
    WEFT_REPLICATION_PROTOCOL = 2,
    WEFT_PIECES_AHEAD = 256,      /* of the first that has not arrived */
    WEFT_PIECE_HEAD_BYTES = 32,   /* at most, with the connection's */
    WEFT_CHANNEL_SLACK = 16384,   /* bytes of events that may wait, besides the largest */
    WEFT_ROWS_UNDER_WAY = 262144, /* bytes */
    WEFT_MESSAGE_KIND_BITS = 16,  /* at the start of each in the channel: an event's number, or else */
    WEFT_ROWS_MESSAGE = 65535,
    WEFT_LEAST_BYTES_PER_TICK = 128
};

#endif
