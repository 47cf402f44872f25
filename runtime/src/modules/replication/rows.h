/* A server's rows on their way to its clients. It sends them all as a client joins, unless that has the same,
 * and after each load. They go in pieces through the reliable channel, ahead of the events that may name
 * them.
 *
 * Packets have the server's ids. A client turns those into its own, and refuses a packet with one that it has
 * not heard of, so the state that names a new row is sent again until that has come. */
#ifndef WEFT_REPLICATION_ROWS_H
#define WEFT_REPLICATION_ROWS_H

#include "modules/replication/names.h"
#include "modules/replication/parts.h"
#include "modules/replication/wire.h"
#include "modules/sessions/connection.h"

static inline bool weft_holds_rows(WeftBitReader message)
{
    return weft_bits_get(&message, WEFT_MESSAGE_KIND_BITS) == WEFT_ROWS_MESSAGE;
}

/* Equal for worlds whose ids mean equal rows. A client's greeting has it. */
uint64_t weft_rows_digest(WeftManager *manager);

/* ---- The server */

typedef struct WeftSentRows {
    uint32_t loads;       /* the world's, when it last looked */
    unsigned char *bytes; /* NULL until a client needs them */
    size_t size;
} WeftSentRows;

/* Of one connection. */
typedef struct WeftRowsProgress {
    bool is_done;
    bool has_begun; /* so the client's greeting no longer tells what it has */
    size_t sent;
} WeftRowsProgress;

/* True: the world has loaded tables, so each client is to start again. */
bool weft_rows_follow(WeftSentRows *rows, WeftParts *parts, const WeftManager *manager);

/* Queues the next pieces. A lack of memory is reported, and then the next call tries again. */
void weft_rows_send(WeftSentRows *rows, WeftRowsProgress *progress, WeftSession *session,
                    WeftConnection *connection);

/* ---- The client */

typedef struct WeftReceivedRows {
    bool have_come;     /* in this connection */
    WeftRowNames *maps; /* by table */
    uint32_t table_count;
    unsigned char *bytes; /* the pieces so far */
    size_t size;
} WeftReceivedRows;

/* For a new connection. */
void weft_rows_forget(WeftReceivedRows *rows, WeftSession *session);
void weft_rows_free(WeftReceivedRows *rows, WeftMemory *memory);

/* Takes the pieces that are first in the channel, and loads the rows after the last. False: they are bad, or
 * memory ran out, so the connection must end. */
bool weft_rows_receive(WeftReceivedRows *rows, WeftParts *parts, WeftSession *session);

/* Turns the ids in a value that has just been unpacked into the client's. */
void weft_rows_make_ours(const WeftReceivedRows *rows, const WeftCodec *codec, void *value);

#endif
