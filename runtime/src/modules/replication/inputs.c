#include "modules/replication/inputs.h"

enum {
    INPUT_NUMBER_BITS = 16,
    FEW_WAITING = 7,        /* a receipt has three bits for less than this */
    MEASURED_RECEIPTS = 60, /* before the queue is judged */
    SPARE_INPUTS = 1,       /* that it should have at its shortest */
    LONGEST_BACKLOG = 24,   /* beyond the round trip; so a break in the connection leaves little lag behind */
    MOST_INPUT_PACKETS = 8  /* in a step */
};

bool weft_input_queue_init(WeftInputQueue *queue, WeftSession *session)
{
    queue->size = session->input.size;
    return WEFT_GROW(session->manager, queue->bytes, WEFT_KEPT_INPUTS * queue->size + 1);
}

void weft_input_queue_free(WeftInputQueue *queue, WeftSession *session)
{
    weft_release(session->memory, queue->bytes);
    queue->bytes = NULL;
}

void weft_input_queue_reset(WeftInputQueue *queue)
{
    queue->used = queue->received = 0;
}

/* A packet has the first input's number, and then each input after a set bit. */
static bool read_inputs(WeftInputQueue *queue, const WeftSession *session, WeftBitReader in, bool keep)
{
    unsigned char input[WEFT_MOST_INPUT_BYTES] = {0};
    uint32_t first = weft_unwrap(weft_bits_get32(&in, INPUT_NUMBER_BITS), INPUT_NUMBER_BITS, queue->received);
    for (uint32_t count = 0; weft_bits_get(&in, 1); count++) {
        weft_delta_get(&in, input, queue->size);
        if (!keep && (count == WEFT_KEPT_INPUTS || !weft_input_is_valid(&session->input, input)))
            return false;
        if (keep && first + count == queue->received && queue->received - queue->used < WEFT_KEPT_INPUTS - 1)
            memcpy(weft_input_at(queue, queue->received++), input, queue->size);
    }
    return weft_bits_ended(&in);
}

bool weft_input_queue_read(WeftInputQueue *queue, const WeftSession *session, WeftBitReader *in)
{
    return read_inputs(queue, session, *in, false) && read_inputs(queue, session, *in, true);
}

void weft_input_queue_take(WeftInputQueue *queue, const WeftSession *session, const WeftGhostNames *names,
                           unsigned char *input)
{
    if (queue->used == queue->received) {
        memset(input, 0, queue->size);
        return;
    }
    memcpy(input, weft_input_at(queue, queue->used++), queue->size);
    weft_names_resolve(names, &session->input, input);
}

void weft_input_queue_put_receipt(const WeftInputQueue *queue, WeftBitWriter *out)
{
    uint32_t waiting = queue->received - queue->used;
    weft_bits_put(out, queue->used, 8);
    weft_bits_put(out, waiting < FEW_WAITING ? waiting : FEW_WAITING, 3);
    if (waiting >= FEW_WAITING)
        weft_bits_put(out, waiting, 7);
}

WeftInputReceipt weft_input_receipt_get(WeftBitReader *in)
{
    uint8_t used = (uint8_t)weft_bits_get(in, 8);
    uint8_t waiting = (uint8_t)weft_bits_get(in, 3);
    return (WeftInputReceipt){used, waiting < FEW_WAITING ? waiting : (uint8_t)weft_bits_get(in, 7)};
}

void weft_input_log_reset(WeftInputLog *log)
{
    *log = (WeftInputLog){.ring = {log->ring.bytes, log->ring.size, 0, 0}};
}

void weft_input_log_acknowledge(WeftInputLog *log, WeftInputReceipt receipt)
{
    WeftInputRing *ring = &log->ring;
    uint32_t newly_used = (uint8_t)(receipt.used - ring->used);
    if (newly_used + receipt.waiting > log->next - ring->used)
        return;
    ring->used += newly_used;
    ring->received = ring->used + receipt.waiting;
    /* A skip shows in the queue only once the input after it has been used. */
    if (log->skips || log->next - log->last_skip < log->next - ring->used) {
        log->receipts = 0;
        return;
    }
    if (!log->receipts++ || receipt.waiting < log->least_waiting)
        log->least_waiting = receipt.waiting;
    if (log->receipts == MEASURED_RECEIPTS) {
        log->skips = log->least_waiting > SPARE_INPUTS ? log->least_waiting - SPARE_INPUTS : 0;
        log->receipts = 0;
    }
}

bool weft_input_log_add(WeftInputLog *log, const WeftSession *session, const WeftGhostNames *names,
                        const unsigned char *input)
{
    uint32_t ahead = log->next - log->ring.used;
    float round_trip = session->rate * weft_session_stats(session).round_trip;
    if (ahead >= WEFT_KEPT_INPUTS - 1 || (float)ahead >= round_trip + (float)LONGEST_BACKLOG)
        return false;
    /* Never two in a row, so the player slows down and does not stop. */
    if (log->skips && log->last_skip != log->next) {
        log->skips--;
        log->last_skip = log->next;
        return false;
    }
    weft_names_put(names, &session->input,
                   memcpy(weft_input_at(&log->ring, log->next++), input, log->ring.size));
    return true;
}

void weft_input_log_send(const WeftInputLog *log, WeftSession *session, WeftConnection *connection)
{
    static const unsigned char zeros[WEFT_MOST_INPUT_BYTES];
    const WeftInputRing *ring = &log->ring;
    uint32_t number = ring->received;
    for (int packets = 0; number != log->next && packets < MOST_INPUT_PACKETS; packets++) {
        WeftBitWriter out = weft_packet_begin(session, connection);
        weft_bits_put(&out, number, INPUT_NUMBER_BITS);
        for (const unsigned char *before = zeros; number != log->next;
             before = weft_input_at(ring, number++)) {
            size_t start = out.at;
            weft_bits_put(&out, 1, 1);
            weft_delta_put(&out, weft_input_at(ring, number), before, ring->size);
            if (weft_bits_size(&out) >= out.room) {
                out.at = start;
                break;
            }
        }
        weft_bits_put(&out, 0, 1);
        weft_packet_send(session, connection, &out);
    }
}
