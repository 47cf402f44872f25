/* Writing the pending replicas to the client's world. Entities arrive as they do in a load:
 * attach hooks, on_restore and listeners find all the values there. */
#include "modules/links/any_link.h"
#include "modules/lists/lists.h"
#include "modules/replication/client.h"
#include "world/backlog.h"
#include "world/callback.h"
#include "world/entity.h"

#include <weft/internal/stamps.h>

#define EACH_PENDING(replica, first) \
    for (WeftReplica *replica = first; replica; (replica) = (replica)->next_pending)

static WeftState *newest_state(const WeftReplica *replica)
{
    return replica->newest ? replica->newest->version.state : NULL;
}

static bool is_singleton(const WeftClient *client, const WeftReplica *replica)
{
    return replica->number < weft_singleton_ghosts(&client->parts);
}

/* Entities. */

static void note_unmended(WeftClient *client, WeftReplica *replica)
{
    if (replica->is_unmended)
        return;
    replica->is_unmended = true;
    replica->next_unmended = client->unmended;
    client->unmended = replica;
}

/* Only the server says which replicas go with it. */
static void spare_sources(WeftClient *client, WeftEntity entity)
{
    WeftManager *manager = client->session.manager;
    for (const WeftPart *part = client->parts.all; part < client->parts.all + client->parts.count; part++) {
        if (part->kind != WEFT_PART_LINKS || weft_has_many_targets(manager->schema, part->column))
            continue;
        WeftAnyLink link = weft_any_link_first(manager, part->column, WEFT_TARGET, entity);
        for (WeftEntity source; (source = link.ends[WEFT_SOURCE]) != WEFT_NO_ENTITY;) {
            link = weft_any_link(manager, part->column, link.next[WEFT_TARGET]);
            if (weft_replica_of(client, source))
                weft_column_owner(manager, part->column)->unlink(manager, part->column, source, entity);
        }
    }
}

static void remove_if_gone(WeftClient *client, WeftReplica *replica)
{
    WeftManager *manager = client->session.manager;
    const WeftState *state = newest_state(replica);
    bool is_alive = weft_alive(manager, replica->entity);
    if (is_singleton(client, replica) ||
        (is_alive && state && replica->shown_generation == replica->generation &&
         (!replica->shown || replica->shown->words[0] == state->words[0])))
        return;
    if (is_alive) {
        spare_sources(client, replica->entity);
        weft_destroy(manager, replica->entity);
    }
    weft_state_drop(&client->parts, replica->shown);
    replica->shown = NULL;
    replica->entity = WEFT_NO_ENTITY;
    replica->is_new = false;
    client->has_handles = false;
}

/* It gets its type's defaults. */
static bool create_entity(WeftClient *client, WeftReplica *replica)
{
    WeftManager *manager = client->session.manager;
    WeftTypeId type = newest_state(replica)->words[0];
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    uint32_t slot = weft_entity_begin(manager, type, info->columns, info->column_count);
    if (slot == WEFT_NO_SLOT)
        return false;
    if (info->write)
        info->write(manager, slot, info->values->defaults);
    for (uint32_t i = 0; i < info->column_count; i++)
        weft_tell_followers(manager, info->columns[i], slot);
    if (manager->has_callbacks)
        weft_backlog_touch(&manager->backlog, slot, WEFT_NO_COLUMN);
    if (!WEFT_PARTS_GROW(&client->parts, client->numbers, slot + 1)) {
        if (manager->has_callbacks)
            weft_backlog_refuse(&manager->backlog, slot);
        weft_destroy(manager, weft_handle(manager, slot));
        return weft_out_of_memory(manager, "a server's entity");
    }
    client->numbers[slot] = replica->number;
    replica->entity = weft_handle(manager, slot);
    replica->shown_generation = replica->generation;
    return replica->is_new = true;
}

/* Parts. Each function that returns false has reported why. */

static WeftEntity resolve_name(WeftClient *client, WeftReplica *replica, const uint32_t *at)
{
    WeftEntity entity = weft_replica_entity(client, weft_image_entity(at));
    if (weft_image_entity(at) && entity == WEFT_NO_ENTITY)
        note_unmended(client, replica);
    return entity;
}

static void unpack_image(WeftClient *client, WeftReplica *replica, const WeftCodec *codec,
                         const uint32_t *image, void *value)
{
    if (codec->entity_count) {
        memcpy(client->image, image, codec->words * sizeof *image);
        for (uint32_t i = 0; i < codec->entity_count; i++)
            weft_image_set_entity(client->image + codec->entities[i],
                                  resolve_name(client, replica, image + codec->entities[i]));
        image = client->image;
    }
    weft_codec_unpack(codec, image, value);
    if (client->rows.maps)
        weft_rows_make_ours(&client->rows, codec, value);
}

static bool unpack_value(WeftClient *client, WeftReplica *replica, const WeftPart *part,
                         const uint32_t *image, void *value)
{
    WeftManager *manager = client->session.manager;
    if (part->kind == WEFT_PART_VALUE) {
        unpack_image(client, replica, &part->codec, image, value);
        return true;
    }
    const WeftType *item = weft_item_type(part->type);
    const WeftList *list = value;
    size_t kept = list->count < *image ? list->count : *image;
    WeftSplice splice = {kept, list->count - kept, NULL, *image - kept};
    if (list->count != *image &&
        !weft_lists(manager)->splice(manager, weft_list_number(item), replica->entity, splice))
        return false;
    for (size_t i = 0; i < list->count && i < *image; i++)
        unpack_image(client, replica, &part->codec, image + 1 + i * part->codec.words,
                     weft_item_at(list, item, i));
    return true;
}

static bool write_column(WeftClient *client, WeftReplica *replica, const WeftPart *part,
                         const uint32_t *image)
{
    WeftManager *manager = client->session.manager;
    WeftComponentId id = part->column;
    uint32_t slot = weft_slot(replica->entity);
    if (manager->schema->columns[id].call_hook && manager->has_callbacks &&
        weft_readable(manager, id, replica->entity))
        weft_detach(manager, id, slot);
    if (!weft_alive(manager, replica->entity))
        return false;
    if (!weft_holds(manager, id, slot)) {
        if (!weft_member_admit(manager, id, slot))
            return false;
        if (part->type)
            weft_fill_defaults(weft_value(manager, id, slot, part->type->size), 1, part->type->defaults,
                               part->type->size);
    }
    bool is_written = !part->type || unpack_value(client, replica, part, image,
                                                  weft_value(manager, id, slot, part->type->size));
    if (weft_view(manager, id)->stamped)
        weft_stamp_exposed(manager, id, slot);
    weft_tell_followers(manager, id, slot);
    return is_written;
}

/* Keeps the links that come first in the image, so that adding the others gives its order. Those to the
 * client's own entities stay. */
static void drop_links(WeftClient *client, WeftReplica *replica, const WeftPart *part, const uint32_t *image)
{
    WeftManager *manager = client->session.manager;
    uint32_t count = image ? *image : 0;
    uint32_t next = 0;
    WeftAnyLink link = weft_any_link_first(manager, part->column, WEFT_SOURCE, replica->entity);
    for (WeftEntity target; (target = link.ends[WEFT_TARGET]) != WEFT_NO_ENTITY;) {
        link = weft_any_link(manager, part->column, link.next[WEFT_SOURCE]);
        WeftEntity wanted = WEFT_NO_ENTITY;
        while (next < count &&
               !(wanted = resolve_name(client, replica, image + 1 + (size_t)next * part->codec.words)))
            next++;
        if (target == wanted)
            next++;
        else if (weft_replica_of(client, target))
            weft_column_owner(manager, part->column)->unlink(manager, part->column, replica->entity, target);
    }
}

static bool add_links(WeftClient *client, WeftReplica *replica, const WeftPart *part, const uint32_t *image)
{
    WeftManager *manager = client->session.manager;
    bool are_made = true;
    for (uint32_t left = *image++; left--; image += part->codec.words) {
        WeftEntity target = resolve_name(client, replica, image);
        if (part->type) {
            weft_fill_defaults(client->value, 1, part->type->defaults, part->type->size);
            unpack_image(client, replica, &part->codec, image, client->value);
        }
        are_made &= target == WEFT_NO_ENTITY || weft_column_owner(manager, part->column)
                                                    ->link(manager, part->column, replica->entity, target,
                                                           part->type ? client->value : NULL);
    }
    return are_made;
}

/* All that goes is taken away before anything is added, or a relation might close a cycle on the way. */
typedef enum ApplyPass { TAKING_AWAY, ADDING } ApplyPass;

static bool apply_part(WeftClient *client, WeftReplica *replica, const WeftPart *part, const uint32_t *image,
                       ApplyPass pass)
{
    WeftManager *manager = client->session.manager;
    if (is_singleton(client, replica)) {
        if (pass == TAKING_AWAY || !image)
            return true;
        weft_stamp_singleton(manager, part->singleton);
        return unpack_value(client, replica, part, image, manager->singletons[part->singleton]);
    }
    if (part->kind == WEFT_PART_HANDLE) {
        client->has_handles = false;
        client->gets_handles = true;
        return true;
    }
    if (!weft_alive(manager, replica->entity))
        return false;
    if (weft_part_is_deadline(part))
        return pass == TAKING_AWAY || weft_deadline_apply(&client->prediction.clock, &client->session,
                                                          part->column, replica->entity, image);
    if (pass == ADDING)
        return !image ||
               (part->kind == WEFT_PART_LINKS ? add_links : write_column)(client, replica, part, image);
    if (part->kind == WEFT_PART_LINKS)
        drop_links(client, replica, part, image);
    else if (!image)
        weft_discard(manager, part->column, replica->entity);
    return true;
}

static bool may_be_edited(const WeftClient *client, const WeftReplica *replica, const WeftPart *part)
{
    const WeftManager *manager = client->session.manager;
    return replica->is_edited &&
           weft_column_is_predictable(manager, weft_part_is_deadline(part)
                                                   ? weft_deadline_subject(manager, part->column)
                                                   : part->column);
}

/* With nothing shown, the world may have any of the parts. */
static bool apply_parts(WeftClient *client, WeftReplica *replica, ApplyPass pass)
{
    const WeftParts *parts = &client->parts;
    WeftPartReader now = weft_part_reader(parts, newest_state(replica));
    WeftPartReader before = weft_part_reader(parts, replica->shown ? replica->shown : parts->empty);
    bool is_applied = true;
    for (uint32_t group = 0; group < parts->group_count; group++) {
        uint32_t left = replica->shown && !replica->is_edited ? now.masks[group] | before.masks[group]
                                                              : (1U << parts->groups[group].size) - 1;
        for (; left; left &= left - 1) {
            uint32_t bit = weft_lowest_bit(left);
            const WeftPart *part = &parts->all[group * WEFT_GROUP_PARTS + bit];
            const uint32_t *image = weft_part_read(&now, part, group, bit);
            bool is_due = weft_part_differs(part, image, weft_part_read(&before, part, group, bit)) ||
                          (image && replica->is_stale && (part->codec.entity_count || part->codec.linked)) ||
                          (!replica->shown && part->column &&
                           weft_has(client->session.manager, part->column, replica->entity));
            if (is_due || may_be_edited(client, replica, part))
                is_applied &= apply_part(client, replica, part, image, pass);
        }
    }
    return is_applied;
}

static bool is_in_world(const WeftClient *client, const WeftReplica *replica)
{
    return replica->newest && (replica->entity != WEFT_NO_ENTITY || is_singleton(client, replica));
}

static void queue_unmended(WeftClient *client)
{
    for (WeftReplica *replica; (replica = client->unmended) != NULL;) {
        client->unmended = replica->next_unmended;
        replica->is_unmended = false;
        replica->is_stale = true;
        weft_replica_queue(client, replica);
    }
}

static void run_arrival_hooks(WeftClient *client)
{
    WeftManager *manager = client->session.manager;
    if (!manager->has_callbacks || manager->schema->binding_count == 1)
        return;
    EACH_PENDING (replica, client->first_pending) {
        if (weft_alive(manager, replica->entity))
            weft_arrival_attach(manager, weft_slot(replica->entity));
    }
    EACH_PENDING (replica, client->first_pending) {
        bool is_new = replica->is_new;
        replica->is_new = false;
        if (is_new)
            weft_arrival_restore(manager, weft_slot(replica->entity));
    }
}

void weft_client_apply(WeftClient *client)
{
    WeftManager *manager = client->session.manager;
    for (; client->edited; client->edited = client->edited->next_edited)
        weft_replica_queue(client, client->edited);
    EACH_PENDING (replica, client->first_pending)
        remove_if_gone(client, replica);
    if (manager->schema->capacity) {
        /* A slot is free only when its edit has ended. */
        weft_edit_end(manager);
        weft_edit_begin(manager);
    }
    bool has_room = true;
    bool has_arrivals = false;
    EACH_PENDING (replica, client->first_pending) {
        if (has_room && replica->newest && !is_in_world(client, replica))
            has_arrivals |= has_room = create_entity(client, replica);
    }
    if (has_arrivals)
        queue_unmended(client);
    EACH_PENDING (replica, client->first_pending) {
        if (is_in_world(client, replica))
            apply_parts(client, replica, TAKING_AWAY);
    }
    EACH_PENDING (replica, client->first_pending) {
        bool is_applied = is_in_world(client, replica) && apply_parts(client, replica, ADDING);
        weft_state_drop(&client->parts, replica->shown);
        replica->shown = is_applied ? weft_state_share(newest_state(replica)) : NULL;
        replica->is_stale = replica->is_edited = false;
    }
    run_arrival_hooks(client);

    WeftReplica *next = client->first_pending;
    client->first_pending = NULL;
    for (WeftReplica *replica; (replica = next) != NULL;) {
        next = replica->next_pending;
        replica->is_pending = false;
        if (replica->shown != newest_state(replica))
            weft_replica_queue(client, replica);
    }
}
