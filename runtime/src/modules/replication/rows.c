#include "modules/replication/rows.h"

#include "modules/tables/tables.h"

enum { PIECE_BYTES = 8192 };

/* A piece has these after WEFT_ROWS_MESSAGE. One that is both, and empty, says that the client has the rows.
 */
enum { FIRST_PIECE = 1, LAST_PIECE = 2 };

uint64_t weft_rows_digest(WeftManager *manager)
{
    uint64_t digest = manager->row_keys ? manager->row_keys->numbering : 0;
    for (WeftTableId table = 1; table <= weft_table_list(manager).count; table++)
        digest = weft_mix(digest) ^ weft_table_digest(manager, table);
    return digest;
}

/* Without maps, the ids in packets are the world's own. */
static void allow_ids(WeftParts *parts, const WeftManager *manager, const WeftRowNames *maps)
{
    for (WeftPart *part = parts->all; part < parts->all + parts->count; part++) {
        for (uint32_t i = 0; i < part->codec.rule_count; i++) {
            WeftLeafRule *rule = &part->codec.rules[i];
            if (rule->field->kind == WEFT_KIND_REFERENCE)
                rule->span = maps ? maps[rule->field->type->table - 1].their_count
                                  : weft_keys_for(manager->row_keys, rule->field)->count;
        }
    }
}

/* ---- The server */

bool weft_rows_follow(WeftSentRows *rows, WeftParts *parts, const WeftManager *manager)
{
    if (!weft_tables(manager) || rows->loads == weft_tables(manager)->loads)
        return false;
    weft_release(manager->memory, rows->bytes);
    *rows = (WeftSentRows){.loads = weft_tables(manager)->loads};
    allow_ids(parts, manager, NULL);
    return true;
}

static bool post_piece(WeftSession *session, WeftConnection *connection, unsigned flags, const void *bytes,
                       size_t size)
{
    unsigned char room[3];
    WeftBitWriter head = {room, sizeof room, 0};
    weft_bits_put(&head, WEFT_ROWS_MESSAGE, WEFT_MESSAGE_KIND_BITS);
    weft_bits_put(&head, flags, 8);
    return weft_session_post(session, connection, &head, bytes, size);
}

void weft_rows_send(WeftSentRows *rows, WeftRowsProgress *progress, WeftSession *session,
                    WeftConnection *connection)
{
    WeftManager *manager = session->manager;
    progress->is_done |= !weft_tables(manager);
    if (progress->is_done)
        return;
    bool has_same = !progress->has_begun && connection->their_greeting.world == weft_rows_digest(manager);
    progress->has_begun = true;
    if (has_same) {
        progress->is_done = post_piece(session, connection, FIRST_PIECE | LAST_PIECE, NULL, 0);
        return;
    }
    if (!rows->bytes && (rows->bytes = weft_tables_encode(manager, manager->memory, &rows->size)) == NULL) {
        weft_out_of_memory(manager, "the rows that a server sends");
        return;
    }
    while (!progress->is_done && connection->channel.out.size < WEFT_ROWS_UNDER_WAY) {
        size_t left = rows->size - progress->sent;
        size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
        unsigned flags = (progress->sent ? 0U : FIRST_PIECE) | (size < left ? 0U : LAST_PIECE);
        if (!post_piece(session, connection, flags, rows->bytes + progress->sent, size))
            return;
        progress->sent += size;
        progress->is_done = size == left;
    }
}

/* ---- The client */

static void drop_maps(WeftReceivedRows *rows, WeftMemory *memory)
{
    for (uint32_t i = 0; i < rows->table_count; i++) {
        weft_release(memory, rows->maps[i].ours);
        weft_release(memory, rows->maps[i].theirs);
        rows->maps[i] = (WeftRowNames){.ours = NULL};
    }
}

void weft_rows_free(WeftReceivedRows *rows, WeftMemory *memory)
{
    drop_maps(rows, memory);
    weft_release(memory, rows->maps);
    weft_release(memory, rows->bytes);
    *rows = (WeftReceivedRows){.maps = NULL};
}

void weft_rows_forget(WeftReceivedRows *rows, WeftSession *session)
{
    weft_rows_free(rows, session->memory);
    rows->have_come = !weft_tables(session->manager);
    session->connections->greeting.world = weft_rows_digest(session->manager);
}

/* `order` is NULL if the ids are the same. */
static bool make_map(WeftRowNames *map, WeftManager *manager, uint32_t count, const WeftRowOrder *order)
{
    uint32_t their_count = order ? order->count : count;
    if (!WEFT_GROW(manager, map->ours, (size_t)their_count + 1) ||
        !WEFT_GROW(manager, map->theirs, (size_t)count + 1))
        return false;
    map->our_count = count;
    map->their_count = their_count;
    for (WeftRowId id = 1; id <= their_count; id++) {
        map->ours[id] = order ? order->ids[id - 1] : id;
        map->theirs[map->ours[id]] = id;
    }
    return true;
}

static bool load_rows(WeftReceivedRows *rows, WeftManager *manager)
{
    uint32_t count = weft_table_list(manager).count;
    WeftRowOrder *orders = NULL;
    if (!WEFT_GROW(manager, rows->maps, count) || !WEFT_GROW(manager, orders, count))
        return weft_out_of_memory(manager, "a server's rows");
    rows->table_count = count;
    drop_maps(rows, manager->memory);
    bool ok = !rows->size || weft_tables_load_sent(manager, rows->bytes, rows->size, orders);
    for (uint32_t i = 0; i < count; i++) {
        ok = ok && (make_map(&rows->maps[i], manager, weft_row_count(manager, i + 1),
                             rows->size ? &orders[i] : NULL) ||
                    weft_out_of_memory(manager, "a server's rows"));
        weft_release(manager->memory, orders[i].ids);
    }
    weft_release(manager->memory, orders);
    weft_release(manager->memory, rows->bytes);
    rows->bytes = NULL;
    rows->size = 0;
    return ok;
}

static bool take_piece(WeftReceivedRows *rows, WeftParts *parts, WeftSession *session, WeftBitReader *in)
{
    WeftManager *manager = session->manager;
    in->at = WEFT_MESSAGE_KIND_BITS;
    uint32_t flags = weft_bits_get32(in, 8);
    if (weft_bits_overran(in) || !weft_tables(manager))
        return false;
    size_t size = in->size - in->at / 8;
    rows->size = flags & FIRST_PIECE ? 0 : rows->size;
    if (rows->size + size > session->desc.max_save_size)
        return weft_fail(manager, WEFT_ERROR_CAPACITY,
                         "the server's tables are larger than desc.max_save_size");
    if (!WEFT_GROW_AHEAD(manager, rows->bytes, rows->size + size + 1))
        return weft_out_of_memory(manager, "a server's rows");
    memcpy(rows->bytes + rows->size, weft_bits_take(in, size), size);
    rows->size += size;
    if (!(flags & LAST_PIECE))
        return true;
    if (!load_rows(rows, manager))
        return false;
    allow_ids(parts, manager, rows->maps);
    return rows->have_come = true;
}

bool weft_rows_receive(WeftReceivedRows *rows, WeftParts *parts, WeftSession *session)
{
    WeftChannel *channel = &session->connections->channel;
    size_t done = 0;
    WeftBitReader in;
    for (size_t cursor = 0; weft_channel_peek(channel, &cursor, &in) && weft_holds_rows(in); done = cursor) {
        if (!take_piece(rows, parts, session, &in))
            return false;
    }
    if (done)
        weft_channel_pop(channel, session->memory, done);
    return true;
}

void weft_rows_make_ours(const WeftReceivedRows *rows, const WeftCodec *codec, void *value)
{
    for (const WeftCodecLeaf *leaf = codec->leaves; leaf < codec->leaves + codec->leaf_count; leaf++) {
        if (leaf->kind != WEFT_KIND_REFERENCE)
            continue;
        unsigned char *at = (unsigned char *)value + leaf->offset;
        WeftRowId id = weft_row_from_theirs(&rows->maps[codec->rules[leaf->rule].field->type->table - 1],
                                            weft_row_id_at(at));
        weft_native_put(at, id, sizeof id);
    }
}
