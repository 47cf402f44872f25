#include "modules/sessions/connection.h"

#include "base/bytes.h"
#include "base/mix.h"
#include "state/checksum.h"

WEFT_BUDGETED(WeftConnection, WEFT_CONNECTION_BYTES);

enum {
    HELLO_INTERVAL = 6,
    FAREWELLS = 4,
    ACK_BITS = 16,
    WIDE_ACK_BITS = 63,
    WIDE_FLURRY = 10,
    FIRST_SEQUENCE = 65536 - 100, /* so that every connection soon wraps */
    FIRST_ROUND_TRIP = 12,
    MESSAGE_HEAD_BYTES = 1024
};

static uint32_t check_of(const unsigned char *bytes, size_t size, uint64_t sender_token,
                         uint64_t receiver_token)
{
    uint64_t sum = weft_checksum_end(weft_checksum_begin(), bytes + WEFT_PACKET_CHECK_BYTES,
                                     size - WEFT_PACKET_CHECK_BYTES);
    return (uint32_t)weft_mix(sum ^ (weft_mix(sender_token) + receiver_token));
}

void weft_packet_seal(unsigned char *bytes, size_t size, uint64_t sender_token, uint64_t receiver_token)
{
    weft_little_put(bytes, check_of(bytes, size, sender_token, receiver_token), WEFT_PACKET_CHECK_BYTES);
}

static bool is_sealed(const WeftBitReader *in, uint64_t sender_token, uint64_t receiver_token)
{
    return weft_little_get(in->bytes, WEFT_PACKET_CHECK_BYTES) ==
           check_of(in->bytes, in->size, sender_token, receiver_token);
}

static WeftBitWriter packet_of_type(WeftSession *session, WeftPacketType type)
{
    WeftBitWriter out = {session->packet, session->desc.packet_size, (size_t)8 * WEFT_PACKET_CHECK_BYTES};
    weft_bits_put(&out, type, 8);
    return out;
}

static void transmit(WeftSession *session, WeftConnection *connection, const WeftBitWriter *out,
                     uint64_t token, uint64_t their_token)
{
    size_t size = weft_bits_size(out);
    weft_packet_seal(out->bytes, size, token, their_token);
    connection->stats.packets_sent++;
    connection->stats.bytes_sent += size;
    session->desc.send(connection->number, out->bytes, size, session->desc.user);
}

static void connection_renew(WeftSession *session, WeftConnection *connection)
{
    weft_channel_reset(&connection->channel, session->memory);
    connection->open = connection->they_are_open = connection->owes_hello = false;
    connection->token = weft_mix(++session->random) | 1;
    connection->their_token = 0;
    connection->hello_at = session->tick - HELLO_INTERVAL;
    connection->round_trip = connection->stats.round_trip = connection->stats.loss = 0;
    connection->next_sequence = connection->judged = FIRST_SEQUENCE;
    connection->newest = FIRST_SEQUENCE - 1;
    connection->received = 1;
    connection->flurry = 0;
    memset(connection->sent, 0, sizeof connection->sent);
}

void weft_connection_init(WeftSession *session, WeftConnection *connection, uint32_t number)
{
    connection->number = number;
    connection->channel.limit = session->desc.max_save_size + MESSAGE_HEAD_BYTES;
    connection->channel.widest = session->desc.packet_size;
    connection_renew(session, connection);
}

void weft_connection_end(WeftSession *session, WeftConnection *connection, WeftParting parting)
{
    if (connection->open) {
        connection->old_token = connection->token;
        connection->their_old_token = connection->their_token;
        connection->parting = (uint8_t)(parting == WEFT_PARTING_LEFT ? parting : WEFT_PARTING_DROPPED);
        connection->farewells = FAREWELLS;
    }
    connection->calling = false;
    connection_renew(session, connection);
}

/* The handshake. A hello counts once it echoes this side's token, which no earlier connection knew. */

static void send_hello(WeftSession *session, WeftConnection *connection, bool wants_answer)
{
    WeftBitWriter out = packet_of_type(session, WEFT_PACKET_HELLO);
    weft_bits_put(&out, connection->token, 64);
    weft_bits_put(&out, connection->their_token, 64);
    weft_bits_put(&out, wants_answer, 8);
    weft_bits_put(&out, session->desc.local, 32);
    weft_bits_put(&out, connection->greeting.role, 8);
    weft_bits_put(&out, connection->greeting.world, 64);
    weft_roster_put(&out, &session->terms.mods, (size_t)8 * session->terms.count);
    for (uint32_t i = 0; i < session->terms.count; i++)
        weft_bits_put(&out, session->terms.all[i].value, 64);
    transmit(session, connection, &out, 0, 0);
}

/* Leaves the text empty if there is none. */
static void find_objection(const WeftSession *session, const WeftConnection *connection, WeftBitReader *in,
                           WeftGreeting *greeting, WeftText *text)
{
    uint32_t number = weft_bits_get32(in, 32);
    greeting->role = (uint8_t)weft_bits_get(in, 8);
    greeting->world = weft_bits_get(in, 64);
    WeftRoster their_mods;
    weft_roster_get(in, &their_mods);
    for (const WeftTerm *term = session->terms.all; term < session->terms.all + session->terms.count;
         term++) {
        uint64_t theirs = weft_bits_get(in, 64);
        if (theirs != term->value) {
            if (term != session->terms.schema ||
                !weft_roster_print_differences(text, &session->terms.mods, &their_mods))
                weft_term_print_difference(text, term, theirs);
            return;
        }
    }
    const char *objection =
        session->kind->judge ? session->kind->judge(session, connection, *greeting) : NULL;
    if (number != connection->number && (number == WEFT_SERVER || connection->number == WEFT_SERVER))
        weft_print_text(text, number == WEFT_SERVER ? "it is a server" : "it is a client");
    else if (number != connection->number)
        weft_print(text, "its desc.local is %lu", (unsigned long)number);
    else if (objection)
        weft_print_text(text, objection);
}

/* For a hello with a new token. That may be an old one that comes late, so the connection must be quiet too.
 */
static bool has_restarted(const WeftSession *session, const WeftConnection *connection)
{
    return session->kind->has_server && session->tick - connection->heard_at >
                                            (uint32_t)session->rate + weft_connection_patience(connection);
}

static bool read_hello(WeftSession *session, WeftConnection *connection, WeftBitReader *in)
{
    uint64_t their_token = weft_bits_get(in, 64);
    uint64_t echo = weft_bits_get(in, 64);
    bool wants_answer = weft_bits_get(in, 8) != 0;
    if (!is_sealed(in, 0, 0) || weft_bits_overran(in) || !their_token)
        return false;
    if (connection->open && their_token != connection->their_token && has_restarted(session, connection))
        session->kind->ended(session, connection, WEFT_PARTING_SILENT);
    if (connection->open)
        return their_token == connection->their_token;
    if (session->kind->listens && !session->kind->listens(session, connection))
        return false;
    /* A token that is news is echoed at once, which saves waiting for the next call. */
    connection->owes_hello |= wants_answer || their_token != connection->their_token;
    connection->their_token = their_token;
    if (echo != connection->token || their_token == connection->refused_token)
        return true;
    char objection[384] = "";
    find_objection(session, connection, in, &connection->their_greeting,
                   &(WeftText){objection, sizeof objection, 0});
    if (*objection) {
        connection->refused_token = their_token;
        if (connection->number == WEFT_SERVER)
            weft_session_tell(session, WEFT_SESSION_REFUSED, WEFT_SERVER, session->frame,
                              "cannot play with the server: %s", objection);
        else
            weft_session_tell(session, WEFT_SESSION_REFUSED, connection->number, session->frame,
                              "cannot play with player %lu: %s", (unsigned long)connection->number,
                              objection);
        return true;
    }
    connection->open = connection->owes_hello = true;
    connection->heard_at = session->tick;
    session->kind->opened(session, connection);
    return true;
}

/* Numbered packets. */

WeftBitWriter weft_packet_begin(WeftSession *session, const WeftConnection *connection)
{
    bool is_wide = connection->flurry >= WIDE_FLURRY;
    WeftBitWriter out = packet_of_type(session, is_wide ? WEFT_PACKET_WIDE_DATA : WEFT_PACKET_DATA);
    weft_bits_put(&out, connection->next_sequence, 16);
    weft_bits_put(&out, connection->newest, 16);
    weft_bits_put(&out, connection->received >> 1, is_wide ? WIDE_ACK_BITS : ACK_BITS);
    weft_bits_put(&out, 0, is_wide);
    return out;
}

static void judge_packet(WeftConnection *connection)
{
    WeftSentPacket *packet = &connection->sent[connection->judged++ % WEFT_SENT_PACKETS];
    connection->stats.loss += ((packet->waiting ? 1.0F : 0.0F) - connection->stats.loss) / 64;
    packet->waiting = false;
}

void weft_packet_send(WeftSession *session, WeftConnection *connection, const WeftBitWriter *packet)
{
    if (connection->next_sequence - connection->judged == WEFT_SENT_PACKETS)
        judge_packet(connection);
    connection->sent[connection->next_sequence++ % WEFT_SENT_PACKETS] = (WeftSentPacket){session->tick, true};
    connection->sent_at = session->tick;
    connection->flurry /= 2;
    transmit(session, connection, packet, connection->token, connection->their_token);
}

static void take_acks(WeftSession *session, WeftConnection *connection, uint32_t newest, uint64_t bits,
                      uint32_t width)
{
    for (uint32_t age = width + 1; age--;) {
        uint32_t sequence = newest - age;
        WeftSentPacket *packet = &connection->sent[sequence % WEFT_SENT_PACKETS];
        if (!(bits >> age & 1) ||
            sequence - connection->judged >= connection->next_sequence - connection->judged ||
            !packet->waiting)
            continue;
        packet->waiting = false;
        if (!age) {
            /* It is read before the next step. */
            float ticks = (float)(session->tick + 1 - packet->tick);
            connection->round_trip +=
                (ticks - connection->round_trip) / (connection->round_trip > 0 ? 16.0F : 1.0F);
            connection->stats.round_trip = connection->round_trip * session->dt;
        }
        if (session->kind->arrived)
            session->kind->arrived(session, connection, sequence);
    }
    while (newest - connection->judged - width - 1 < WEFT_SENT_PACKETS)
        judge_packet(connection);
}

static bool read_data(WeftSession *session, WeftConnection *connection, WeftBitReader *in, uint32_t width)
{
    uint32_t sequence = weft_unwrap(weft_bits_get32(in, 16), 16, connection->newest);
    uint32_t acked = weft_unwrap(weft_bits_get32(in, 16), 16, connection->next_sequence);
    uint64_t ack_bits = weft_bits_get(in, (width + 7) / 8 * 8) << 1 | 1;
    uint32_t age = connection->newest - sequence;
    bool is_newest = age > INT32_MAX;
    if (weft_bits_overran(in) || acked - connection->next_sequence <= INT32_MAX ||
        (!is_newest && (age >= 64 || connection->received >> age & 1)) ||
        (!weft_bits_ended(in) && !session->kind->read(session, connection, sequence, in)))
        return false;
    if (is_newest) {
        uint32_t gap = sequence - connection->newest;
        connection->received = gap < 64 ? connection->received << gap : 0;
        connection->newest = sequence;
    }
    connection->received |= (uint64_t)1 << (is_newest ? 0 : age);
    connection->flurry++;
    take_acks(session, connection, acked, ack_bits, width);
    return true;
}

static bool read_farewell(WeftSession *session, WeftConnection *connection, WeftBitReader *in)
{
    uint32_t parting = weft_bits_get32(in, 8);
    if (!weft_bits_ended(in) || parting > WEFT_PARTING_DROPPED)
        return false;
    session->kind->ended(session, connection, (WeftParting)parting);
    connection->farewells = 0;
    return true;
}

bool weft_connection_receive(WeftSession *session, WeftConnection *connection, const unsigned char *bytes,
                             size_t size)
{
    if (size <= WEFT_PACKET_CHECK_BYTES)
        return false;
    WeftBitReader in = {bytes, size, (size_t)8 * WEFT_PACKET_CHECK_BYTES};
    uint32_t type = weft_bits_get32(&in, 8);
    if (type == WEFT_PACKET_HELLO)
        return read_hello(session, connection, &in);
    if (size > session->desc.packet_size)
        return false;
    if (!connection->open || !is_sealed(&in, connection->their_token, connection->token)) {
        /* It has missed the farewells. */
        if (connection->old_token && type == WEFT_PACKET_DATA && !connection->farewells)
            connection->farewells = is_sealed(&in, connection->their_old_token, connection->old_token);
        /* It may be a client of the server that was here before. */
        if (session->desc.local == WEFT_SERVER && !connection->open && !connection->their_token &&
            session->tick - connection->hello_at >= HELLO_INTERVAL) {
            connection->owes_hello = true;
            connection->hello_at = session->tick;
        }
        return false;
    }
    if (type == WEFT_PACKET_FAREWELL)
        return read_farewell(session, connection, &in);
    WeftChannel *channel = &connection->channel;
    bool good = (type == WEFT_PACKET_DATA && read_data(session, connection, &in, ACK_BITS)) ||
                (type == WEFT_PACKET_WIDE_DATA && read_data(session, connection, &in, WIDE_ACK_BITS)) ||
                (type == WEFT_PACKET_SEGMENT && weft_channel_read_segment(channel, session->memory, &in)) ||
                (type == WEFT_PACKET_RECEIPT &&
                 weft_channel_read_receipt(channel, session->memory, &in, session->tick));
    if (good) {
        connection->heard_at = session->tick;
        connection->they_are_open = true;
    }
    return good;
}

void weft_connection_expire(WeftSession *session, WeftConnection *connection)
{
    if (!connection->open)
        return;
    const WeftChannel *channel = &connection->channel;
    /* One that takes no messages would make them pile up. Each try at a segment takes a round trip. */
    uint32_t longest =
        session->desc.timeout + 32 * (uint32_t)(connection->round_trip + (float)FIRST_ROUND_TRIP);
    bool is_deaf = channel->oldest != channel->next && session->tick - channel->progress_at > longest;
    if (is_deaf || session->tick - connection->heard_at > session->desc.timeout)
        session->kind->ended(session, connection, WEFT_PARTING_SILENT);
    else if (weft_channel_is_stuck(channel))
        session->kind->ended(session, connection, WEFT_PARTING_FAULTY);
}

uint32_t weft_connection_patience(const WeftConnection *connection)
{
    float round_trip = connection->round_trip > 0 ? connection->round_trip : (float)FIRST_ROUND_TRIP;
    return (uint32_t)(round_trip * 1.25F) + 2;
}

static void send_segments(WeftSession *session, WeftConnection *connection)
{
    uint32_t most = session->desc.bytes_per_tick / session->desc.packet_size;
    WeftPace pace = {
        .tick = session->tick, .patience = weft_connection_patience(connection), .most = most ? most : 1};
    weft_channel_begin_tick(&connection->channel, &pace);
    while (connection->channel.out.size) {
        WeftBitWriter out = packet_of_type(session, WEFT_PACKET_SEGMENT);
        if (!weft_channel_write_segment(&connection->channel, &pace, &out))
            break;
        transmit(session, connection, &out, connection->token, connection->their_token);
    }
}

void weft_connection_tick(WeftSession *session, WeftConnection *connection)
{
    if (connection->farewells) {
        WeftBitWriter out = packet_of_type(session, WEFT_PACKET_FAREWELL);
        weft_bits_put(&out, connection->parting, 8);
        connection->farewells--;
        transmit(session, connection, &out, connection->old_token, connection->their_old_token);
    }
    bool calls = (connection->open ? !connection->they_are_open : connection->calling) &&
                 session->tick - connection->hello_at >= HELLO_INTERVAL;
    if (calls || connection->owes_hello)
        send_hello(session, connection, calls);
    connection->hello_at = calls ? session->tick : connection->hello_at;
    connection->owes_hello = false;
    if (!connection->open)
        return;
    if (connection->sent_at != session->tick) {
        WeftBitWriter out = weft_packet_begin(session, connection);
        weft_packet_send(session, connection, &out);
    }
    if (connection->channel.owes_receipt) {
        WeftBitWriter out = packet_of_type(session, WEFT_PACKET_RECEIPT);
        weft_channel_write_receipt(&connection->channel, &out);
        transmit(session, connection, &out, connection->token, connection->their_token);
    }
    send_segments(session, connection);
}

bool weft_session_post(WeftSession *session, WeftConnection *connection, const WeftBitWriter *head,
                       const void *rest, size_t rest_size)
{
    size_t size = weft_bits_size(head);
    unsigned char *message = weft_channel_push(&connection->channel, session->memory, size + rest_size);
    if (!message)
        return weft_out_of_memory(session->manager, "a message to another machine");
    memcpy(message, head->bytes, size);
    if (rest_size)
        memcpy(message + size, rest, rest_size);
    return true;
}
