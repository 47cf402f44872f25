/* What a session keeps for each other machine. */
#ifndef WEFT_CONNECTION_STATE_H
#define WEFT_CONNECTION_STATE_H

#include "modules/sessions/channel.h"

#include <weft/session.h>

/* Each packet starts with a check of the rest, and then one of these. */
typedef enum WeftPacketType {
    WEFT_PACKET_HELLO,
    WEFT_PACKET_FAREWELL,
    WEFT_PACKET_DATA,
    WEFT_PACKET_SEGMENT,
    WEFT_PACKET_RECEIPT,
    WEFT_PACKET_WIDE_DATA /* it acknowledges more */
} WeftPacketType;

enum { WEFT_PACKET_CHECK_BYTES = 4, WEFT_SENT_PACKETS = 256 };

/* Why a connection has ended. The first two are also what a farewell says. */
typedef enum WeftParting {
    WEFT_PARTING_LEFT,    /* the sender goes */
    WEFT_PARTING_DROPPED, /* the sender goes on without the receiver */
    WEFT_PARTING_SILENT,
    WEFT_PARTING_FAULTY /* a message was impossible, or too large */
} WeftParting;

/* What a hello says besides the terms. Its meaning is up to the session's kind. */
typedef struct WeftGreeting {
    uint8_t role;
    uint64_t world;
} WeftGreeting;

typedef struct WeftSentPacket {
    uint32_t tick;
    bool waiting;
} WeftSentPacket;

typedef struct WeftConnection {
    uint32_t number; /* of the other machine */
    bool calling;    /* it sends hellos until it is open; any connection answers them */
    bool open;
    WeftGreeting greeting;
    WeftGreeting their_greeting;
    WeftChannel channel;
    uint32_t heard_at; /* the tick of the last good packet */
    float round_trip;  /* in ticks */
    WeftSessionStats stats;

    /* The handshake. Each side picks a token for each connection, and the two key the checks. */
    uint64_t token;
    uint64_t their_token;
    uint64_t refused_token;
    uint32_t hello_at;
    bool owes_hello;
    bool they_are_open;

    /* The last connection, whose end may still have to be told. */
    uint64_t old_token;
    uint64_t their_old_token;
    uint8_t farewells;
    uint8_t parting;

    uint32_t next_sequence;
    uint32_t judged; /* the packets before this one count in the loss */
    WeftSentPacket sent[WEFT_SENT_PACKETS];
    uint32_t sent_at;
    uint32_t newest;   /* of those received */
    uint64_t received; /* bit n: the one n before that */
    uint32_t flurry;   /* those received since the last was sent, and a share of those before */
} WeftConnection;

#endif
