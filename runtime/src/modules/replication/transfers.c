/* Sending records that are too large for a packet. Their ghosts get no others until all have arrived. */
#include "modules/replication/records.h"
#include "modules/replication/server.h"

static size_t piece_size_of(const WeftSessionDesc *desc)
{
    uint32_t half = desc->bytes_per_tick / 2;
    return (half < desc->packet_size ? half : desc->packet_size) - WEFT_PIECE_HEAD_BYTES;
}

static uint32_t piece_count_of(const WeftViewer *viewer)
{
    return (uint32_t)((viewer->sight.transfer.size - 1) / piece_size_of(&viewer->server->session.desc) + 1);
}

/* A writer with no room only measures. */
static void put_transfer(WeftViewer *viewer, WeftBitWriter *out, const uint32_t *numbers, uint32_t count)
{
    weft_bits_put(out, viewer->sight.horizon, 32);
    size_t run = weft_run_begin(&viewer->server->parts, out);
    for (uint32_t i = 0; i < count; i++) {
        weft_viewer_put_record(viewer, out, numbers[i]);
        if (!out->room)
            weft_record_uncount(&viewer->server->parts, viewer->bits_by_part);
    }
    weft_run_end(out, run, count);
}

bool weft_transfer_begin(WeftViewer *viewer, const uint32_t *numbers, uint32_t count)
{
    WeftTransfer *transfer = &viewer->sight.transfer;
    WeftMemory *memory = viewer->server->parts.memory;
    WeftBitWriter out = {NULL, 0, 0};
    count = count < WEFT_LONGEST_RUN ? count : WEFT_LONGEST_RUN;
    put_transfer(viewer, &out, numbers, count);
    transfer->size = weft_bits_size(&out);
    transfer->bytes = weft_allocate(memory, transfer->size, 0);
    transfer->records = weft_allocate(memory, count * sizeof *transfer->records, 0);
    if (!transfer->bytes || !transfer->records) {
        weft_transfer_end(viewer);
        return false;
    }
    put_transfer(viewer, &(WeftBitWriter){transfer->bytes, transfer->size, 0}, numbers, count);
    transfer->frame = viewer->server->session.frame;
    for (; transfer->record_count < count; numbers++) {
        transfer->records[transfer->record_count++] = weft_ghost_sent(viewer, *numbers);
        viewer->sight.ghosts[*numbers].is_in_transfer = true;
    }
    return true;
}

void weft_transfer_end(WeftViewer *viewer)
{
    WeftTransfer *transfer = &viewer->sight.transfer;
    for (uint32_t i = 0; i < transfer->record_count; i++)
        weft_version_drop(&viewer->server->parts, &transfer->records[i].version);
    weft_release(viewer->server->parts.memory, transfer->bytes);
    weft_release(viewer->server->parts.memory, transfer->records);
    memset(transfer, 0, sizeof *transfer);
}

void weft_transfer_send(WeftViewer *viewer, size_t budget)
{
    WeftTransfer *transfer = &viewer->sight.transfer;
    WeftSession *session = &viewer->server->session;
    size_t size = piece_size_of(&session->desc);
    uint32_t count = piece_count_of(viewer);
    uint32_t patience = weft_connection_patience(viewer->connection);
    for (uint32_t piece = transfer->oldest; piece < count && piece - transfer->oldest < WEFT_PIECES_AHEAD;
         piece++) {
        uint32_t at = piece % WEFT_PIECES_AHEAD;
        if (piece < transfer->next &&
            (transfer->arrived[at] || session->frame - transfer->sent_at[at] <= patience))
            continue;
        if (budget < size + WEFT_PIECE_HEAD_BYTES || !weft_viewer_has_window(viewer))
            return;
        WeftBitWriter out = weft_packet_begin(session, viewer->connection);
        weft_bits_put(&out, 1, 8);
        weft_bits_put(&out, transfer->frame, 32);
        weft_bits_put(&out, count, 32);
        weft_bits_put(&out, piece, 32);
        weft_bits_put(&out, size, 16);
        size_t length = piece + 1 < count ? size : transfer->size - piece * size;
        memcpy(out.bytes + out.at / 8, transfer->bytes + piece * size, length);
        out.at += 8 * length;
        budget -= weft_bits_size(&out);
        transfer->next += piece == transfer->next;
        transfer->sent_at[at] = session->frame;
        weft_viewer_send_packet(viewer, &out,
                                (WeftSentRecords){.frame = transfer->frame, .piece = piece + 1});
    }
}

void weft_transfer_arrived(WeftViewer *viewer, uint32_t frame, uint32_t piece)
{
    WeftSight *sight = &viewer->sight;
    WeftTransfer *transfer = &sight->transfer;
    if (!transfer->bytes || frame != transfer->frame || piece < transfer->oldest)
        return;
    transfer->arrived[piece % WEFT_PIECES_AHEAD] = true;
    while (transfer->arrived[transfer->oldest % WEFT_PIECES_AHEAD])
        transfer->arrived[transfer->oldest++ % WEFT_PIECES_AHEAD] = false;
    if (transfer->oldest < piece_count_of(viewer))
        return;
    /* No acknowledged record may be after the horizon. */
    uint32_t now = viewer->server->session.frame;
    if (!sight->has_acked || now - frame < now - sight->horizon)
        sight->horizon = frame;
    for (uint32_t i = 0; i < transfer->record_count; i++) {
        WeftGhost *ghost = &sight->ghosts[transfer->records[i].number];
        ghost->is_in_transfer = ghost->is_large = false;
        weft_record_arrived(viewer, &transfer->records[i]);
    }
    weft_transfer_end(viewer);
}
