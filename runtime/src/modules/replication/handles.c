/* Finding a client's entity by the server's handle. A handle tells how many entities were made before it,
 * hidden ones too, so none is sent unless the server's desc says so. A program that has one all the same is
 * the server's own, and there the client asks the server. */
#include "base/error.h"
#include "base/hash_table.h"
#include "modules/replication/client.h"
#include "modules/replication/server.h"

/* The open connections of this program's servers. */
static WeftViewer *open_viewers;
static uint32_t open_viewers_lock;

void weft_viewer_announce(WeftViewer *viewer)
{
    weft_spin_lock(&open_viewers_lock);
    viewer->tokens[0] = viewer->connection->token;
    viewer->tokens[1] = viewer->connection->their_token;
    viewer->next_open = open_viewers;
    open_viewers = viewer;
    weft_spin_unlock(&open_viewers_lock);
}

void weft_viewer_withdraw(WeftViewer *viewer)
{
    weft_spin_lock(&open_viewers_lock);
    WeftViewer **link = &open_viewers;
    while (*link && *link != viewer)
        link = &(*link)->next_open;
    if (*link)
        *link = viewer->next_open;
    weft_spin_unlock(&open_viewers_lock);
}

static WeftEntity entity_of_ghost(const WeftClient *client, const WeftSight *sight, uint32_t number)
{
    return number == WEFT_NO_GHOST
               ? WEFT_NO_ENTITY
               : weft_replica_entity(client, weft_ghost_name(number, sight->ghosts[number].generation));
}

static WeftEntity ask_viewer(const WeftClient *client, const WeftSight *sight, WeftEntity handle)
{
    WeftEntity entity = entity_of_ghost(client, sight, weft_ghost_find(sight, handle));
    /* The client may not yet know that it is gone. */
    for (uint32_t word = 0; !entity && word * 64 < sight->ghost_count; word++) {
        for (uint64_t left = sight->unsettled[word]; !entity && left; left &= left - 1) {
            uint32_t number = word * 64 + weft_lowest_bit(left);
            if (sight->ghosts[number].former == handle)
                entity = entity_of_ghost(client, sight, number);
        }
    }
    return entity;
}

static WeftEntity ask_server(const WeftClient *client, WeftEntity handle)
{
    const WeftConnection *connection = client->session.connections;
    WeftEntity entity = WEFT_NO_ENTITY;
    weft_spin_lock(&open_viewers_lock);
    for (const WeftViewer *viewer = open_viewers; viewer && !entity; viewer = viewer->next_open) {
        if (viewer->tokens[0] == connection->their_token && viewer->tokens[1] == connection->token)
            entity = ask_viewer(client, &viewer->sight, handle);
    }
    weft_spin_unlock(&open_viewers_lock);
    return entity;
}

static WeftEntity shared_handle_of(const WeftClient *client, uint32_t number)
{
    const WeftReplica *replica = weft_replica_find(client, number);
    return replica && replica->shown && weft_state_holds(replica->shown, 0)
               ? weft_image_entity(weft_part_reader(&client->parts, replica->shown).at)
               : WEFT_NO_ENTITY;
}

static uint32_t *handle_entry(const WeftClient *client, WeftEntity handle)
{
    uint32_t *entry;
    WEFT_FIND_ENTRY(entry, client->by_handle, client->handle_room,
                    weft_mix(handle ^ client->session.desc.seed),
                    shared_handle_of(client, *entry - 1) == handle);
    return entry;
}

static bool index_handles(WeftClient *client)
{
    uint32_t count = 0;
    WEFT_EACH_REPLICA (replica, client)
        count += replica->shown != NULL;
    if (!WEFT_PARTS_GROW(&client->parts, client->by_handle, 2 * count + 1))
        return weft_out_of_memory(client->session.manager, "the server's handles");
    client->handle_room = 2 * count + 1;
    memset(client->by_handle, 0, client->handle_room * sizeof *client->by_handle);
    WEFT_EACH_REPLICA (replica, client) {
        if (shared_handle_of(client, replica->number))
            *handle_entry(client, shared_handle_of(client, replica->number)) = replica->number + 1;
    }
    return client->has_handles = true;
}

WeftEntity weft_session_entity(WeftSession *session, WeftEntity server_handle)
{
    WeftClient *client = (WeftClient *)session;
    if (!session->manager || server_handle == WEFT_NO_ENTITY)
        return WEFT_NO_ENTITY;
    if (session->kind != &weft_client_kind)
        return weft_alive(session->manager, server_handle) ? server_handle : WEFT_NO_ENTITY;
    if (!client->gets_handles)
        return ask_server(client, server_handle);
    uint32_t entry = client->has_handles || index_handles(client) ? *handle_entry(client, server_handle) : 0;
    WeftEntity entity = entry ? weft_replica_find(client, entry - 1)->entity : WEFT_NO_ENTITY;
    return weft_alive(session->manager, entity) ? entity : WEFT_NO_ENTITY;
}
