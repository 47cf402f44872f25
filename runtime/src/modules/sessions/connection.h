/* The link to one other machine: the handshake, numbered packets with acknowledgements, a reliable channel,
 * and the time-out. Only weft_connection_tick and weft_packet_send send anything. */
#ifndef WEFT_SESSION_CONNECTION_H
#define WEFT_SESSION_CONNECTION_H

#include "modules/sessions/channel.h"

#include <weft/session.h>

/* Each packet starts with a check of the rest, and then one of these. */
typedef enum WeftPacketType {
    WEFT_PACKET_HELLO,
    WEFT_PACKET_FAREWELL,
    WEFT_PACKET_DATA,
    WEFT_PACKET_SEGMENT,
    WEFT_PACKET_RECEIPT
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
} WeftConnection;

void weft_connection_init(WeftSession *session, WeftConnection *connection, uint32_t number);

/* False: the packet is dropped, and has changed nothing. */
bool weft_connection_receive(WeftSession *session, WeftConnection *connection, const unsigned char *bytes,
                             size_t size);

/* Closes it if it has been silent for too long, and tells the session's kind. */
void weft_connection_expire(WeftSession *session, WeftConnection *connection);

/* Ends a step: sends hellos, farewells, segments and receipts, and an empty packet if there was no other. */
void weft_connection_tick(WeftSession *session, WeftConnection *connection);

/* Makes it ready for a new handshake. The session's kind is not told. */
void weft_connection_close(WeftSession *session, WeftConnection *connection, WeftParting parting);

/* A packet that may be lost, for an open connection. The caller adds what fits. Its number, which the kind's
 * `arrived` gets, is `next_sequence` until it is sent. */
WeftBitWriter weft_packet_begin(WeftSession *session, const WeftConnection *connection);
void weft_packet_send(WeftSession *session, WeftConnection *connection, const WeftBitWriter *packet);

/* Gives a packet its check. Both tokens are 0 for a hello. */
void weft_packet_seal(unsigned char *bytes, size_t size, uint64_t sender_token, uint64_t receiver_token);

#endif
