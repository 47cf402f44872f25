/* A client's input on its way to the server, which uses each once and in order, one in a frame. Inputs are
 * numbered from 0 in each connection.
 *
 * The server's queue is the buffer against jitter. It grows by one whenever it runs dry, and the client
 * shortens it by skipping steps when it has been longer than needed for a second. */
#ifndef WEFT_REPLICATION_INPUTS_H
#define WEFT_REPLICATION_INPUTS_H

#include "modules/replication/names.h"
#include "modules/sessions/connection.h"

enum { WEFT_KEPT_INPUTS = 128 };

/* Either side's ring. The client's numbers are the latest that it has heard of. */
typedef struct WeftInputRing {
    unsigned char *bytes;
    size_t size; /* of one */
    uint32_t used;
    uint32_t received;
} WeftInputRing;

static inline unsigned char *weft_input_at(const WeftInputRing *ring, uint32_t number)
{
    return ring->bytes + number % WEFT_KEPT_INPUTS * ring->size;
}

/* How far the server has come. */
typedef struct WeftInputReceipt {
    uint8_t used; /* the lowest bits */
    uint8_t waiting;
} WeftInputReceipt;

/* ---- The server */

typedef WeftInputRing WeftInputQueue;

/* False: out of memory, not yet reported. */
bool weft_input_queue_init(WeftInputQueue *queue, WeftSession *session);
void weft_input_queue_free(WeftInputQueue *queue, WeftSession *session);
void weft_input_queue_reset(WeftInputQueue *queue);

/* Reads to the packet's end. False: it is bad, and has changed nothing. */
bool weft_input_queue_read(WeftInputQueue *queue, const WeftSession *session, WeftBitReader *in);
/* Gives the next input, with the server's handles. If it is late, the player does nothing: that is zeros. */
void weft_input_queue_take(WeftInputQueue *queue, const WeftSession *session, const WeftGhostNames *names,
                           unsigned char *input);
void weft_input_queue_put_receipt(const WeftInputQueue *queue, WeftBitWriter *out);

/* ---- The client */

typedef struct WeftInputLog {
    WeftInputRing ring;
    uint32_t next;

    uint32_t receipts;      /* in this measurement of the server's queue, */
    uint32_t least_waiting; /* and its shortest length */
    uint32_t skips;         /* steps still to leave out */
    uint32_t last_skip;     /* the input that came after the latest */
} WeftInputLog;

void weft_input_log_reset(WeftInputLog *log);
WeftInputReceipt weft_input_receipt_get(WeftBitReader *in);
/* Receipts must come in their order. An impossible one is ignored. */
void weft_input_log_acknowledge(WeftInputLog *log, WeftInputReceipt receipt);

/* False: this step is skipped, as the client is too far ahead. */
bool weft_input_log_add(WeftInputLog *log, const WeftSession *session, const WeftGhostNames *names,
                        const unsigned char *input);
/* Sends all that the server is not known to have. */
void weft_input_log_send(const WeftInputLog *log, WeftSession *session, WeftConnection *connection);

#endif
