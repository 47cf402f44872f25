/* Choosing the records of a step, within its bytes, and putting them in packets. All that is unacknowledged
 * is sent if it fits, so that one packet mends any number of lost ones. */
#include "base/sort.h"
#include "modules/replication/records.h"
#include "modules/replication/server.h"

enum {
    PACKET_HEAD_BYTES = 40, /* at most, with a run's count */
    MOST_PACKETS_IN_A_STEP = 60,
    FIRST_WHOLE_BITS = 128,
    NEAREST_WEIGHT = 64, /* what is at a view's centre ages this fast, */
    FURTHEST_WEIGHT = 16 /* and what is at its edge this */
};

typedef struct Sending {
    WeftViewer *viewer;
    WeftBitWriter out;
    uint32_t records; /* in that */
    uint32_t packets;
    size_t budget; /* bytes, for that and later packets */
    size_t large_bits;
    bool is_full;
    bool has_failed;
} Sending;

static size_t least_of(size_t a, size_t b)
{
    return a < b ? a : b;
}

static void begin_state_packet(Sending *sending)
{
    WeftViewer *viewer = sending->viewer;
    WeftSession *session = &viewer->server->session;
    uint32_t since_horizon = session->frame - viewer->sight.horizon;
    bool is_long = !viewer->sight.has_acked || since_horizon > INT16_MAX / 2;
    sending->out = weft_packet_begin(session, viewer->connection);
    sending->out.room = least_of(sending->out.room, sending->budget);
    sending->records = 0;
    weft_bits_put(&sending->out, (uint64_t)is_long << 1, 2);
    weft_bits_put(&sending->out, session->frame, is_long ? 32 : 16);
    weft_number_put(&sending->out, since_horizon);
    weft_bits_put(&sending->out, !sending->packets, 1);
    if (!sending->packets++)
        weft_input_queue_put_receipt(&viewer->inputs, &sending->out);
}

static void end_state_packet(Sending *sending)
{
    WeftViewer *viewer = sending->viewer;
    if (!sending->records && sending->packets > 1)
        return;
    sending->budget -= weft_bits_size(&sending->out);
    weft_viewer_send_packet(
        viewer, &sending->out,
        (WeftSentRecords){.frame = viewer->server->session.frame, .count = sending->records});
}

static void turn_the_page(Sending *sending)
{
    sending->is_full = sending->out.room < sending->viewer->server->session.desc.packet_size ||
                       sending->budget - weft_bits_size(&sending->out) < 2 * (size_t)PACKET_HEAD_BYTES ||
                       sending->packets == MOST_PACKETS_IN_A_STEP || !weft_viewer_has_window(sending->viewer);
    if (sending->is_full)
        return;
    end_state_packet(sending);
    begin_state_packet(sending);
}

WEFT_INLINE void prefetch_states(const WeftGhost *ghost)
{
    weft_state_prefetch(ghost->current);
    weft_state_prefetch(ghost->acked.state);
    weft_state_prefetch(ghost->acked.earlier);
}

/* The numbers rise. Returns how many it has dealt with, which is all unless the step is full, or it has put
 * `most_bits`. */
static uint32_t send_ghosts(Sending *sending, const uint32_t *numbers, uint32_t count, size_t most_bits)
{
    WeftViewer *viewer = sending->viewer;
    WeftSight *sight = &viewer->sight;
    WeftParts *parts = &viewer->server->parts;
    WeftBitWriter *out = &sending->out;
    uint32_t done = 0;
    uint32_t ahead = 0;
    while (done < count && !sending->is_full && most_bits) {
        uint32_t most = (uint32_t)least_of(least_of(count - done, WEFT_LONGEST_RUN), out->room * 4);
        if (!WEFT_PARTS_GROW(parts, sight->log, sight->log_count + most)) {
            sending->is_full = sending->has_failed = true;
            break;
        }
        size_t run = weft_run_begin(parts, out);
        size_t bits = 0;
        uint32_t length = 0;
        for (; length < most && most_bits; length++, done++, bits = 0) {
            WeftGhost *ghost = &sight->ghosts[numbers[done]];
            for (; ahead < count && ahead < done + WEFT_PREFETCH_AHEAD; ahead++)
                prefetch_states(&sight->ghosts[numbers[ahead]]);
            size_t start = out->at;
            weft_viewer_put_record(viewer, out, numbers[done]);
            bits = out->at - start;
            ghost->bits = (uint16_t)least_of(bits, UINT16_MAX);
            if (out->at > out->room * 8 || bits > sending->large_bits) {
                weft_record_uncount(parts, viewer->bits_by_part);
                out->at = start;
                break;
            }
            if (!ghost->acked.state)
                sight->whole_bits += ((uint32_t)bits + 4) / 8 - sight->whole_bits / 8;
            most_bits -= least_of(bits, most_bits);
            sight->log[sight->log_count++] = weft_ghost_sent(viewer, numbers[done]);
        }
        weft_run_end(out, run, length);
        sending->records += length;
        if (bits > sending->large_bits)
            sight->ghosts[numbers[done++]].is_large = true;
        else if (bits)
            turn_the_page(sending);
    }
    return done;
}

static size_t likely_bits(const WeftSight *sight, const WeftGhost *ghost)
{
    return ghost->bits ? ghost->bits : sight->whole_bits + 1;
}

/* The greater goes first. */
static uint64_t urgency_of(const WeftViewer *viewer, uint32_t number)
{
    const WeftGhost *ghost = &viewer->sight.ghosts[number];
    const WeftView *view = &viewer->view;
    double weight = NEAREST_WEIGHT;
    if (ghost->candidate != WEFT_NO_GHOST && view->is_limited && view->radius > 0) {
        const WeftCandidate *candidate = &viewer->sight.candidates[ghost->candidate];
        double share = candidate->is_placed
                           ? weft_distance_squared(view->centre, viewer->sight.places[ghost->candidate].at) /
                                 (view->radius * view->radius)
                           : 0;
        weight -= (NEAREST_WEIGHT - FURTHEST_WEIGHT) * (share < 1 ? share : 1);
    }
    uint64_t waited = least_of(viewer->server->session.frame - ghost->due_at, 1U << 20) + 1;
    return waited * (uint64_t)(weight * 1024) << WEFT_SLOT_BITS | (WEFT_MAX_SLOTS - 1 - number);
}

static void sift_turn(WeftTurn *heap, size_t count, size_t at)
{
    WeftTurn turn = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].key > heap[child].key;
        if (heap[child].key < turn.key)
            break;
        heap[at] = heap[child];
    }
    heap[at] = turn;
}

static bool number_precedes(const void *items, size_t a, size_t b)
{
    return ((const uint32_t *)items)[a] < ((const uint32_t *)items)[b];
}

static void swap_numbers(void *items, size_t a, size_t b)
{
    uint32_t *numbers = items;
    uint32_t first = numbers[a];
    numbers[a] = numbers[b];
    numbers[b] = first;
}

/* In batches that are likely to fit, as a run is by number. The most urgent goes alone, so it always fits. */
static void send_by_urgency(Sending *sending, uint32_t *numbers, uint32_t count)
{
    WeftViewer *viewer = sending->viewer;
    WeftTurn *heap = viewer->server->turns;
    uint32_t *batch = numbers;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (viewer->sight.ghosts[numbers[i]].is_due)
            heap[waiting++] = (WeftTurn){urgency_of(viewer, numbers[i]), numbers[i]};
        else
            *batch++ = numbers[i];
    }
    for (uint32_t at = waiting / 2; at--;)
        sift_turn(heap, waiting, at);
    for (size_t room = 0; waiting && !sending->is_full;
         room = (sending->budget * 8 - sending->out.at) * 3 / 4 + 256) {
        uint32_t length = 0;
        for (size_t bits = 0; waiting && bits <= room; sift_turn(heap, waiting, 0)) {
            bits += likely_bits(&viewer->sight, &viewer->sight.ghosts[heap->index]);
            batch[length++] = heap->index;
            *heap = heap[--waiting];
        }
        weft_sort(batch, length, number_precedes, swap_numbers);
        send_ghosts(sending, batch, length, SIZE_MAX);
    }
    send_ghosts(sending, numbers, (uint32_t)(batch - numbers), SIZE_MAX);
}

/* The unsettled ghosts, each list by rising number. */
typedef struct Agenda {
    uint32_t *owned, *others, *large;
    uint32_t owned_count, other_count, large_count;
    size_t bits; /* that the first two are likely to take */
} Agenda;

static Agenda make_agenda(WeftViewer *viewer)
{
    WeftSight *sight = &viewer->sight;
    uint32_t *numbers = viewer->server->numbers;
    Agenda agenda = {.owned = numbers + sight->ghost_count,
                     .others = numbers,
                     .large = numbers + 2 * (size_t)sight->ghost_count};
    for (uint32_t word = 0; word * 64 < sight->ghost_count; word++) {
        for (uint64_t left = sight->unsettled[word]; left; left &= left - 1) {
            uint32_t number = word * 64 + weft_lowest_bit(left);
            const WeftGhost *ghost = &sight->ghosts[number];
            if (!ghost->current && !ghost->sent_frames) {
                weft_ghost_free(viewer, number);
            } else if (ghost->is_in_transfer) {
                continue;
            } else if (ghost->is_large) {
                agenda.large[agenda.large_count++] = number;
            } else {
                *(ghost->is_owned ? &agenda.owned[agenda.owned_count++]
                                  : &agenda.others[agenda.other_count++]) = number;
                agenda.bits += likely_bits(sight, ghost);
            }
        }
    }
    return agenda;
}

bool weft_viewer_send(WeftViewer *viewer, bool is_current)
{
    WeftServer *server = viewer->server;
    WeftSight *sight = &viewer->sight;
    const WeftSessionDesc *desc = &server->session.desc;
    weft_viewer_find_losses(viewer);
    bool has_room = WEFT_PARTS_GROW(&server->parts, server->numbers, 3 * (size_t)sight->ghost_count + 1) &&
                    WEFT_PARTS_GROW(&server->parts, server->turns, sight->ghost_count + 1);
    Agenda agenda = has_room && is_current ? make_agenda(viewer) : (Agenda){.bits = 0};
    if (agenda.large_count && !sight->transfer.bytes)
        has_room = weft_transfer_begin(viewer, agenda.large, agenda.large_count);
    sight->whole_bits = sight->whole_bits ? sight->whole_bits : FIRST_WHOLE_BITS;

    /* A transfer, or else the events of the last step, may take up to half. */
    size_t half = desc->bytes_per_tick / 2;
    size_t kept = sight->transfer.bytes
                      ? half
                      : least_of(half, (size_t)(viewer->connection->stats.bytes_sent - sight->bytes_sent));
    Sending sending = {.viewer = viewer,
                       .budget = desc->bytes_per_tick - kept,
                       .large_bits = 8 * (least_of(desc->packet_size, half) - PACKET_HEAD_BYTES)};
    bool is_pressed = sight->is_pressed || agenda.bits > 6 * sending.budget;
    begin_state_packet(&sending);

    /* What the client predicts goes with the receipt for its input. */
    uint32_t done =
        send_ghosts(&sending, agenda.owned, agenda.owned_count, is_pressed ? 2 * sending.budget : SIZE_MAX);
    if (is_pressed) {
        while (done < agenda.owned_count)
            agenda.others[agenda.other_count++] = agenda.owned[done++];
        weft_sort(agenda.others, agenda.other_count, number_precedes, swap_numbers);
        send_by_urgency(&sending, agenda.others, agenda.other_count);
    } else {
        send_ghosts(&sending, agenda.others, agenda.other_count, SIZE_MAX);
    }
    end_state_packet(&sending);
    sight->is_pressed = sending.is_full;
    if (sight->transfer.bytes)
        weft_transfer_send(viewer, sending.budget + kept);
    sight->bytes_sent = viewer->connection->stats.bytes_sent;
    return has_room && !sending.has_failed;
}
