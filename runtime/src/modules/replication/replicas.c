/* A client's replicas, and finding them by entity and by name. */
#include "modules/replication/client.h"
#include "value/list.h"

WeftReplica *weft_replica_make(WeftClient *client, uint32_t number)
{
    uint32_t page = number / 64;
    if (weft_replica_find(client, number))
        return weft_replica_find(client, number);
    if (!WEFT_PARTS_GROW(&client->parts, client->pages, page + 1))
        return NULL;
    WeftReplica *replicas = client->pages[page] = weft_parts_allocate(&client->parts, 64 * sizeof *replicas);
    if (!replicas)
        return NULL;
    client->page_count = page < client->page_count ? client->page_count : page + 1;
    for (uint32_t i = 0; i < 64; i++)
        replicas[i] = (WeftReplica){.number = page * 64 + i};
    return &replicas[number % 64];
}

void weft_replica_queue(WeftClient *client, WeftReplica *replica)
{
    if (replica->is_pending)
        return;
    replica->is_pending = true;
    replica->next_pending = NULL;
    *(client->first_pending ? &client->last_pending->next_pending : &client->first_pending) = replica;
    client->last_pending = replica;
}

void weft_replica_forget(WeftClient *client, WeftReplica *replica, WeftKeptVersion **link)
{
    for (WeftKeptVersion *kept; (kept = *link) != NULL; replica->version_count--) {
        *link = kept->older;
        weft_version_drop(&client->parts, &kept->version);
        weft_parts_release(&client->parts, kept, sizeof *kept);
    }
}

WeftReplica *weft_replica_of(const WeftClient *client, WeftEntity entity)
{
    if (!weft_alive(client->session.manager, entity) || !WEFT_HOLDS(client->numbers, weft_slot(entity) + 1))
        return NULL;
    WeftReplica *replica = weft_replica_find(client, client->numbers[weft_slot(entity)]);
    return replica && replica->entity == entity ? replica : NULL;
}

WeftEntity weft_replica_entity(const WeftClient *client, uint64_t name)
{
    const WeftReplica *replica = weft_replica_find(client, weft_slot(name));
    return replica && name == weft_ghost_name(replica->number, replica->shown_generation) &&
                   weft_alive(client->session.manager, replica->entity)
               ? replica->entity
               : WEFT_NO_ENTITY;
}

static WeftAcquaintance client_name_of(void *side, WeftEntity entity, uint64_t *name)
{
    const WeftReplica *replica = weft_replica_of(side, entity);
    *name = replica ? weft_ghost_name(replica->number, replica->shown_generation) : 0;
    return replica ? WEFT_KNOWN : WEFT_UNKNOWN;
}

static WeftEntity client_entity_of(void *side, uint64_t name)
{
    return weft_replica_entity(side, name);
}

WeftGhostNames weft_client_names(WeftClient *client)
{
    return (WeftGhostNames){client, client_name_of, client_entity_of, client->rows.maps,
                            !client->rows.have_come};
}

/* A hook would run again with each correction. */
bool weft_column_is_predictable(const WeftManager *manager, WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    bool is_plain =
        info->kind == WEFT_COLUMN_TAG || (info->kind == WEFT_COLUMN_COMPONENT && !weft_item_type(info->type));
    return info->replicate && is_plain && !info->call_hook && id != weft_network_of(manager)->owner;
}

bool weft_client_predicts(const WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    WeftClient *client = (WeftClient *)weft_sessions(manager)->session;
    WeftReplica *replica = weft_replica_of(client, entity);
    if (!replica || !weft_column_is_predictable(manager, id) ||
        !(weft_predicted_slots(manager, weft_slot(entity) / 64) & weft_bit(weft_slot(entity))))
        return false;
    if (!replica->is_edited) {
        replica->is_edited = true;
        replica->next_edited = client->edited;
        client->edited = replica;
    }
    return true;
}
