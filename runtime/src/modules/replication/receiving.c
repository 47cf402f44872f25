/* Reading a server's packets. All of one is read before any of it is kept. */
#include "modules/replication/client.h"
#include "modules/replication/records.h"

/* No packet that is accepted is older than this, so frames that differ by more have wrapped. */
enum { LATEST_FRAMES = 65536 };

static bool is_not_after(uint32_t frame, uint32_t other)
{
    return other - frame < LATEST_FRAMES;
}

static WeftKeptVersion *find_base(const WeftReplica *replica, WeftRecordHead record, uint32_t frame,
                                  uint32_t horizon)
{
    uint32_t least_age = record.kind == WEFT_RECORD_AGED ? record.age : frame - horizon;
    WeftKeptVersion *base = replica->newest;
    while (base && frame - base->version.frame < least_age)
        base = base->older;
    return base && record.kind == WEFT_RECORD_AGED && frame - base->version.frame != least_age ? NULL : base;
}

static bool read_record(WeftClient *client, WeftBitReader *in, uint32_t frame, uint32_t horizon,
                        WeftReadRecord *read)
{
    WeftParts *parts = &client->parts;
    WeftRecordHead record;
    if (!weft_record_get(parts, in, &record) || parts->in_use > client->session.desc.max_save_size)
        return false;
    bool has_base = record.kind == WEFT_RECORD_USUAL || record.kind == WEFT_RECORD_AGED;
    WeftReplica *replica =
        has_base ? weft_replica_find(client, record.number) : weft_replica_make(client, record.number);
    if (!replica || replica->packet == client->packets ||
        (replica->was_heard_of && is_not_after(frame, replica->frame)))
        return false;
    replica->packet = client->packets;
    *read = (WeftReadRecord){replica, NULL, NULL, has_base ? replica->generation : record.generation};
    if (record.kind == WEFT_RECORD_GONE)
        return record.number >= weft_singleton_ghosts(parts);
    if (has_base && (read->base = find_base(replica, record, frame, horizon)) == NULL)
        return false;
    const WeftStateVersion *base = has_base ? &read->base->version : &(const WeftStateVersion){.state = NULL};
    record.age = frame - base->frame;
    WeftState *state = weft_record_get_state(parts, in, record, base, client->session.manager->schema);
    read->version = state ? weft_parts_allocate(parts, sizeof *read->version) : NULL;
    if (!read->version) {
        weft_state_drop(parts, state);
        return false;
    }
    *read->version = (WeftKeptVersion){weft_version_after(base, state, frame), NULL};
    return true;
}

/* The server's base is the oldest version, or one from the packets that it still waits for. */
static void drop_useless_version(WeftClient *client, WeftReplica *replica)
{
    WeftKeptVersion **link = &replica->newest;
    while ((*link)->older->older)
        link = &(*link)->older;
    WeftKeptVersion *oldest = (*link)->older;
    (*link)->older = NULL;
    weft_replica_forget(client, replica, link);
    *link = oldest;
}

static void keep_record(WeftClient *client, const WeftReadRecord *read, uint32_t frame)
{
    WeftReplica *replica = read->replica;
    if (read->base)
        weft_replica_forget(client, replica, &read->base->older);
    else if (!read->version || read->generation != replica->generation)
        weft_replica_forget(client, replica, &replica->newest);
    replica->generation = read->generation;
    replica->frame = frame;
    replica->was_heard_of = true;
    weft_replica_queue(client, replica);
    if (!read->version)
        return;
    read->version->older = replica->newest;
    replica->newest = read->version;
    if (++replica->version_count > WEFT_SENT_PACKETS + 2)
        drop_useless_version(client, replica);
}

static bool read_runs(WeftClient *client, WeftBitReader *in, uint32_t frame, uint32_t horizon)
{
    size_t count = 0;
    bool is_good = !weft_bits_overran(in);
    client->packets++;
    while (is_good && !weft_bits_ended(in)) {
        uint32_t left = weft_run_get(&client->parts, in);
        for (is_good = left > 0; is_good && left; left--) {
            is_good = WEFT_PARTS_GROW(&client->parts, client->records, count + 1) &&
                      read_record(client, in, frame, horizon, &client->records[count]);
            count += is_good;
        }
    }
    for (size_t i = 0; i < count; i++) {
        WeftReadRecord *read = &client->records[i];
        if (is_good) {
            keep_record(client, read, frame);
        } else if (read->version) {
            weft_version_drop(&client->parts, &read->version->version);
            weft_parts_release(&client->parts, read->version, sizeof *read->version);
        }
    }
    return is_good;
}

static bool read_state_packet(WeftClient *client, WeftBitReader *in)
{
    bool is_long = weft_bits_get(in, 1) != 0;
    uint32_t frame =
        is_long ? weft_bits_get32(in, 32) : weft_unwrap(weft_bits_get32(in, 16), 16, client->newest_frame);
    uint32_t horizon = frame - (uint32_t)weft_number_get(in);
    bool is_first = weft_bits_get(in, 1) != 0;
    WeftInputReceipt receipt = is_first ? weft_input_receipt_get(in) : client->receipt;
    if (!(is_long || client->has_state) || !read_runs(client, in, frame, horizon))
        return false;
    if (!client->has_state)
        client->receipt_frame = client->newest_frame = frame - 1;
    if (!is_not_after(frame, client->newest_frame))
        client->newest_frame = frame;
    if (is_first && !is_not_after(frame, client->receipt_frame)) {
        client->receipt = receipt;
        client->receipt_frame = frame;
        client->has_receipt = true;
    }
    return client->has_state = true;
}

static bool add_piece(WeftClient *client, WeftAssembly *assembly, uint32_t index, const unsigned char *bytes,
                      size_t size)
{
    if (index < assembly->oldest)
        return true;
    size_t start = (size_t)index * assembly->piece_size;
    if (index - assembly->oldest >= WEFT_PIECES_AHEAD)
        return false;
    if (assembly->has_come[index % WEFT_PIECES_AHEAD])
        return true;
    if (!WEFT_PARTS_GROW(&client->parts, assembly->bytes, start + size))
        return false;
    memcpy(assembly->bytes + start, bytes, size);
    if (index + 1 == assembly->count)
        assembly->size = start + size;
    if (assembly->missing == 1) {
        WeftBitReader whole = {assembly->bytes, assembly->size, 0};
        uint32_t horizon = weft_bits_get32(&whole, 32);
        if (!read_runs(client, &whole, assembly->frame, horizon))
            return false;
        weft_release(client->parts.memory, assembly->bytes);
        assembly->bytes = NULL;
    }
    assembly->missing--;
    assembly->has_come[index % WEFT_PIECES_AHEAD] = true;
    while (assembly->has_come[assembly->oldest % WEFT_PIECES_AHEAD])
        assembly->has_come[assembly->oldest++ % WEFT_PIECES_AHEAD] = false;
    return true;
}

static bool read_piece(WeftClient *client, WeftBitReader *in)
{
    WeftAssembly *assembly = &client->assembly;
    uint32_t padding = weft_bits_get32(in, 7);
    uint32_t frame = weft_bits_get32(in, 32);
    uint32_t count = weft_bits_get32(in, 32);
    uint32_t index = weft_bits_get32(in, 32);
    uint32_t piece_size = weft_bits_get32(in, 16);
    if (padding || weft_bits_overran(in) || index >= count ||
        (uint64_t)count * piece_size > client->session.desc.max_save_size)
        return false;
    const unsigned char *bytes = in->bytes + in->at / 8;
    size_t size = in->size - in->at / 8;
    if (!size || size > piece_size || (index + 1 < count && size != piece_size))
        return false;
    if (assembly->has_begun && is_not_after(frame, assembly->frame))
        return frame == assembly->frame && count == assembly->count && piece_size == assembly->piece_size &&
               add_piece(client, assembly, index, bytes, size);

    WeftAssembly next = {
        .has_begun = true, .frame = frame, .piece_size = piece_size, .count = count, .missing = count};
    bool is_good = add_piece(client, &next, index, bytes, size);
    weft_release(client->parts.memory, is_good ? assembly->bytes : next.bytes);
    if (is_good)
        *assembly = next;
    return is_good;
}

bool weft_client_read(WeftClient *client, WeftBitReader *in)
{
    return weft_bits_get(in, 1) ? read_piece(client, in) : read_state_packet(client, in);
}
