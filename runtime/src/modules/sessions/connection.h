/* The link to one other machine: the handshake, numbered packets with acknowledgements, a reliable channel,
 * and the time-out. Only weft_connection_tick and weft_packet_send send anything. */
#ifndef WEFT_SESSION_CONNECTION_H
#define WEFT_SESSION_CONNECTION_H

#include "modules/sessions/kind.h"

void weft_connection_init(WeftSession *session, WeftConnection *connection, uint32_t number);

/* False: the packet is dropped, and has changed nothing. */
bool weft_connection_receive(WeftSession *session, WeftConnection *connection, const unsigned char *bytes,
                             size_t size);

/* Closes it if it has been silent for too long, and tells the session's kind. */
void weft_connection_expire(WeftSession *session, WeftConnection *connection);

/* Ends a step: sends hellos, farewells, segments and receipts, and an empty packet if there was no other. */
void weft_connection_tick(WeftSession *session, WeftConnection *connection);

/* Makes it ready for a new handshake. The session's kind is not told. */
void weft_connection_end(WeftSession *session, WeftConnection *connection, WeftParting parting);

/* A packet that may be lost, for an open connection. The caller adds what fits. Its number, which the kind's
 * `arrived` gets, is `next_sequence` until it is sent. */
WeftBitWriter weft_packet_begin(WeftSession *session, const WeftConnection *connection);
void weft_packet_send(WeftSession *session, WeftConnection *connection, const WeftBitWriter *packet);

/* The ticks after which what was sent counts as lost. */
uint32_t weft_connection_patience(const WeftConnection *connection);

/* Gives a packet its check. Both tokens are 0 for a hello. */
void weft_packet_seal(unsigned char *bytes, size_t size, uint64_t sender_token, uint64_t receiver_token);

/* Queues a message that starts with the first bytes, and goes on with the others. False: out of memory, which
 * is reported. */
bool weft_session_post(WeftSession *session, WeftConnection *connection, const WeftBitWriter *head,
                       const void *rest, size_t rest_size);

#endif
