/* What a server has sent to a client, and what has arrived. */
#include "modules/replication/records.h"
#include "modules/replication/server.h"

/* The rest of the connection's window is kept for each step's first packet. */
enum { MOST_PACKETS_IN_FLIGHT = WEFT_SENT_PACKETS - 56 };

bool weft_viewer_has_window(const WeftViewer *viewer)
{
    return viewer->sight.next - viewer->sight.newest_acked < MOST_PACKETS_IN_FLIGHT;
}

void weft_viewer_put_record(WeftViewer *viewer, WeftBitWriter *out, uint32_t number)
{
    const WeftGhost *ghost = &viewer->sight.ghosts[number];
    uint32_t frame = viewer->server->session.frame;
    /* The client may have a record from up to the horizon whose acknowledgement was lost. */
    bool is_in_doubt = ghost->has_unacked && frame - ghost->unacked_at >= frame - viewer->sight.horizon;
    WeftRecordKind kind = !ghost->current       ? WEFT_RECORD_GONE
                          : !ghost->acked.state ? WEFT_RECORD_WHOLE
                          : is_in_doubt         ? WEFT_RECORD_AGED
                                                : WEFT_RECORD_USUAL;
    weft_record_put(&viewer->server->parts, out,
                    (WeftRecordHead){kind, number, ghost->generation, frame - ghost->acked.frame},
                    ghost->current, &ghost->acked, viewer->bits_by_part);
}

WeftSentRecord weft_ghost_sent(WeftViewer *viewer, uint32_t number)
{
    WeftGhost *ghost = &viewer->sight.ghosts[number];
    uint32_t frame = viewer->server->session.frame;
    uint32_t pause = frame - ghost->sent_at;
    ghost->sent_frames = (pause < 64 ? ghost->sent_frames << pause : 0) | 1;
    ghost->sent_at = frame;
    ghost->unacked_at = ghost->has_unacked ? ghost->unacked_at : frame;
    ghost->has_unacked = true;
    ghost->is_due = false;
    return (WeftSentRecord){weft_version_after(&ghost->acked, weft_state_share(ghost->current), frame),
                            number, ghost->generation};
}

void weft_record_arrived(WeftViewer *viewer, WeftSentRecord *record)
{
    WeftGhost *ghost = &viewer->sight.ghosts[record->number];
    uint32_t frame = viewer->server->session.frame;
    uint32_t sent_at = record->version.frame;
    if (ghost->generation != record->generation ||
        (ghost->acked.state && frame - ghost->acked.frame <= frame - sent_at))
        return;
    if (!record->version.state) {
        weft_ghost_free(viewer, record->number);
        return;
    }
    weft_version_drop(&viewer->server->parts, &ghost->acked);
    ghost->acked = record->version;
    record->version = (WeftStateVersion){.state = NULL};

    uint32_t since = ghost->sent_at - sent_at;
    ghost->has_unacked = since != 0;
    ghost->unacked_at = sent_at + 1;
    while (since && --since < 64 && !(ghost->sent_frames >> since & 1))
        ghost->unacked_at++;
    if (frame - sent_at <= frame - ghost->changed_at) {
        viewer->sight.unsettled[record->number / 64] &= ~weft_bit(record->number);
        ghost->is_due = ghost->is_large = false;
    }
}

static WeftSentRecord *logged_records(const WeftSight *sight, const WeftSentRecords *packet)
{
    return sight->log + (packet->first - sight->log_start);
}

static void forget_records(WeftViewer *viewer, WeftSentRecords *packet)
{
    for (uint32_t i = 0; i < packet->count; i++) {
        WeftSentRecord *record = logged_records(&viewer->sight, packet) + i;
        weft_version_drop(&viewer->server->parts, &record->version);
        record->version = (WeftStateVersion){.state = NULL};
    }
    packet->count = 0;
}

static void give_up_on_packet(WeftViewer *viewer)
{
    WeftSight *sight = &viewer->sight;
    const WeftSentRecords *packet = &sight->packets[sight->suspect++ % WEFT_SENT_PACKETS];
    for (uint32_t i = 0; i < packet->count; i++) {
        const WeftSentRecord *record = logged_records(sight, packet) + i;
        WeftGhost *ghost = &sight->ghosts[record->number];
        ghost->is_due |= ghost->generation == record->generation && ghost->sent_at == packet->frame &&
                         sight->unsettled[record->number / 64] & weft_bit(record->number);
    }
}

static void forget_oldest_packet(WeftViewer *viewer)
{
    WeftSight *sight = &viewer->sight;
    if (sight->suspect == sight->oldest)
        give_up_on_packet(viewer);
    forget_records(viewer, &sight->packets[sight->oldest++ % WEFT_SENT_PACKETS]);
}

void weft_viewer_send_packet(WeftViewer *viewer, const WeftBitWriter *out, WeftSentRecords records)
{
    WeftSight *sight = &viewer->sight;
    if (sight->next - sight->oldest == WEFT_SENT_PACKETS)
        forget_oldest_packet(viewer);
    records.first = sight->log_start + sight->log_count - records.count;
    sight->packets[sight->next++ % WEFT_SENT_PACKETS] = records;
    weft_packet_send(&viewer->server->session, viewer->connection, out);
}

void weft_viewer_arrived(WeftViewer *viewer, uint32_t sequence)
{
    WeftSight *sight = &viewer->sight;
    WeftSentRecords *packet = &sight->packets[sequence % WEFT_SENT_PACKETS];
    if (sequence - sight->oldest >= sight->next - sight->oldest)
        return;
    if (sight->next - sequence < sight->next - sight->newest_acked)
        sight->newest_acked = sequence;
    if (packet->piece) {
        weft_transfer_arrived(viewer, packet->frame, packet->piece - 1);
        return;
    }
    uint32_t frame = viewer->server->session.frame;
    if (!sight->has_acked || frame - packet->frame < frame - sight->horizon)
        sight->horizon = packet->frame;
    sight->has_acked = true;
    for (uint32_t i = 0; i < packet->count; i++)
        weft_prefetch_range(&sight->ghosts[logged_records(sight, packet)[i].number], sizeof(WeftGhost));
    for (uint32_t i = 0; i < packet->count; i++) {
        const WeftStateVersion *replaced = &sight->ghosts[logged_records(sight, packet)[i].number].acked;
        WEFT_PREFETCH(replaced->state);
        WEFT_PREFETCH(replaced->earlier);
    }
    for (uint32_t i = 0; i < packet->count; i++)
        weft_record_arrived(viewer, logged_records(sight, packet) + i);
    forget_records(viewer, packet);
}

void weft_viewer_find_losses(WeftViewer *viewer)
{
    WeftSight *sight = &viewer->sight;
    uint32_t frame = viewer->server->session.frame;
    uint32_t patience = weft_connection_patience(viewer->connection);
    while (sight->suspect != sight->next &&
           frame - sight->packets[sight->suspect % WEFT_SENT_PACKETS].frame > patience)
        give_up_on_packet(viewer);
    while (sight->oldest != viewer->connection->judged)
        forget_oldest_packet(viewer);

    uint32_t first = sight->oldest;
    while (first != sight->next && !sight->packets[first % WEFT_SENT_PACKETS].count)
        first++;
    uint32_t done = first != sight->next ? sight->packets[first % WEFT_SENT_PACKETS].first - sight->log_start
                                         : sight->log_count;
    if (done > sight->log_count / 2) {
        sight->log_start += done;
        sight->log_count -= done;
        memmove(sight->log, sight->log + done, sight->log_count * sizeof *sight->log);
    }
}
