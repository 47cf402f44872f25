#include "modules/replication/client.h"

#include "world/callback.h"

#include <weft/internal/system.h>

static void end_clients_connection(WeftSession *session, WeftConnection *connection, WeftParting parting)
{
    static const char *const reasons[] = {"the server has gone", "the server has dropped this player",
                                          "the server is silent", "the connection to the server has failed"};
    WeftClient *client = (WeftClient *)session;
    weft_connection_end(session, connection, parting);
    weft_outbox_free(&client->outbox, session);
    weft_rows_forget(&client->rows, session);
    connection->calling = true;
    client->has_state = client->has_receipt = false;
    weft_session_tell(session, WEFT_SESSION_LEFT, WEFT_SERVER, session->frame, "%s", reasons[parting]);
}

static bool client_step(WeftSession *session, const unsigned char *input)
{
    WeftClient *client = (WeftClient *)session;
    WeftConnection *connection = session->connections;
    if (!weft_update_allowed(session->manager))
        return false;
    if (connection->open && !weft_rows_receive(&client->rows, &client->parts, session))
        end_clients_connection(session, connection, WEFT_PARTING_FAULTY);
    WeftGhostNames names = weft_client_names(client);
    bool is_playing = client->has_state && client->rows.have_come;
    /* In one edit, so that listeners hear only of how it ends. */
    weft_edit_begin(session->manager);
    if (client->rows.have_come && (client->first_pending || client->has_receipt)) {
        weft_prediction_undo(&client->prediction);
        if (is_playing)
            weft_prediction_follow(&client->prediction, client->receipt_frame);
        weft_client_apply(client);
    }
    if (client->has_receipt)
        weft_prediction_acknowledge(&client->prediction, client->receipt);
    client->has_receipt = false;
    session->confirmed = session->frame = client->newest_frame;
    if (connection->open)
        weft_notices_receive(&client->notices, connection, &names);
    bool is_used = is_playing && weft_prediction_step(&client->prediction, &names, input);
    weft_edit_end(session->manager);
    weft_deadlines_step_local(session);
    weft_smoothing_step(&client->smoothing, client->newest_frame);
    weft_update_local(session->manager, session->dt);
    if (connection->open && !weft_notices_send(&client->notices, &client->outbox, connection, &names, NULL))
        end_clients_connection(session, connection, WEFT_PARTING_FAULTY);
    if (connection->open) {
        weft_notices_forget(&client->notices);
        weft_input_log_send(&client->prediction.inputs, session, connection);
    }
    return is_used;
}

static void client_destroy(WeftSession *session)
{
    WeftClient *client = (WeftClient *)session;
    weft_outbox_free(&client->outbox, session);
    weft_notices_free(&client->notices);
    weft_rows_free(&client->rows, session->memory);
    weft_smoothing_free(&client->smoothing);
    weft_prediction_free(&client->prediction);
    weft_parts_free(&client->parts, session->memory);
}

/* What an earlier connection brought goes in the next step. */
static void client_opened(WeftSession *session, WeftConnection *connection)
{
    WeftClient *client = (WeftClient *)session;
    WEFT_EACH_REPLICA (replica, client) {
        weft_replica_forget(client, replica, &replica->newest);
        replica->was_heard_of = false;
        replica->shown_generation = 0;
        replica->is_stale = true;
        weft_replica_queue(client, replica);
    }
    weft_release(client->parts.memory, client->assembly.bytes);
    client->assembly = (WeftAssembly){.bytes = NULL};
    client->gets_handles = false;
    weft_prediction_reset(&client->prediction);
    weft_session_tell(session, WEFT_SESSION_JOINED, connection->number, session->frame, "joined the server");
}

static bool client_read(WeftSession *session, WeftConnection *connection, uint32_t sequence,
                        WeftBitReader *in)
{
    (void)connection;
    (void)sequence;
    return weft_client_read((WeftClient *)session, in);
}

const WeftSessionKind weft_client_kind = {.size = sizeof(WeftClient),
                                          .protocol = WEFT_REPLICATION_PROTOCOL,
                                          .has_server = true,
                                          .step = client_step,
                                          .destroy = client_destroy,
                                          .opened = client_opened,
                                          .ended = end_clients_connection,
                                          .read = client_read,
                                          .validate = weft_client_validate};

static bool make_room_to_unpack(WeftClient *client)
{
    WeftParts *parts = &client->parts;
    size_t size = 1;
    size_t words = 1;
    for (const WeftPart *part = parts->all; part < parts->all + parts->count; part++) {
        size =
            part->kind == WEFT_PART_LINKS && part->type && part->type->size > size ? part->type->size : size;
        words = part->codec.words > words ? part->codec.words : words;
    }
    client->value = weft_allocate(parts->memory, size, WEFT_CACHE_LINE);
    return client->value && WEFT_PARTS_GROW(parts, client->image, words);
}

WeftSession *weft_client_create(WeftManager *manager, const WeftSessionDesc *desc)
{
    WeftClient *client = weft_session_create(manager, &weft_client_kind, NULL, desc);
    if (!client)
        return NULL;
    WeftSession *session = &client->session;
    if (!weft_session_has_send(session) ||
        !weft_session_option_is_within(manager, "local", session->desc.local, 0, session->most_players - 1)) {
        weft_session_destroy(session);
        return NULL;
    }
    if (!weft_session_connect(session, 1) || !weft_parts_init(&client->parts, manager) ||
        !make_room_to_unpack(client) || !weft_prediction_init(&client->prediction, session) ||
        !weft_smoothing_init(&client->smoothing, session) ||
        !weft_notices_init(&client->notices, session, false))
        return weft_session_abandon(session);
    manager->can_take_back = weft_client_predicts;
    session->connections->number = WEFT_SERVER;
    session->connections->calling = true;
    session->connections->channel.limit = (uint32_t)weft_notices_largest(&client->notices) +
                                          WEFT_CHANNEL_SLACK + (manager->row_keys ? WEFT_ROWS_UNDER_WAY : 0);
    weft_rows_forget(&client->rows, session);
    return session;
}
