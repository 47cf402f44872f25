/* Saving some entities. They are copied to a staging world under their own handles, and that is saved. A
 * section holds the UUIDs of the entities outside that they refer to, and their links to those. */
#include "modules/copies/copies.h"
#include "modules/copies/records.h"
#include "modules/copies/staging.h"
#include "modules/links/links.h"
#include "modules/relations/relations.h"
#include "modules/uuids/uuids.h"
#include "state/save/encode.h"
#include "world/growth.h"

#include <weft/internal/modules/copies.h>

typedef struct Selection {
    WeftEntitySet inside; /* first, for weft_place_in_set */
    WeftEntitySet outside;
    WeftManager *world;
    bool out_of_memory;
} Selection;

static WeftEntity note_outside(const WeftCopy *copy, WeftEntity entity)
{
    Selection *selection = copy->context;
    if (weft_alive(selection->world, entity) && !weft_set_add(copy->to->memory, &selection->outside, entity))
        selection->out_of_memory = true;
    return entity;
}

static bool is_outside(const Selection *selection, WeftEntity entity)
{
    return entity != WEFT_NO_ENTITY && weft_set_place(&selection->inside, entity) == WEFT_NO_PLACE;
}

static WeftEntity target_of(const WeftManager *world, const WeftLinksInfo *info, uint32_t number)
{
    return weft_handle(world, weft_link_at(weft_link_store(world, info), number)->slots[WEFT_TARGET]);
}

/* The first of a source's links that leads outside, or 0. Those after it are listed too, to keep their order.
 */
static uint32_t first_to_outside(const Selection *selection, const WeftLinksInfo *info, WeftEntity source)
{
    WEFT_EACH_LINK (number, selection->world, info, WEFT_SOURCE, weft_slot(source)) {
        if (is_outside(selection, target_of(selection->world, info, number)))
            return number;
    }
    return 0;
}

#define EACH_LISTED_LINK(number, selection, info, source)                     \
    for (uint32_t number = first_to_outside(selection, info, source); number; \
         (number) = weft_link_at(weft_link_store((selection)->world, info), number)->next[WEFT_SOURCE])

/* The data of a link to the outside is not copied, so what it refers to has not been noted. */
static void note_link_data(const WeftCopy *copy)
{
    const Selection *selection = copy->context;
    const WeftLinksTable *table = weft_links_table(copy->to->schema);
    for (uint32_t i = 0; table && i < table->count; i++) {
        const WeftLinksInfo *info = &table->relations[i];
        uint32_t count = weft_copy_traits(info->type) & WEFT_COPY_REFERS ? copy->count : 0;
        for (uint32_t place = 0; place < count; place++) {
            EACH_LISTED_LINK(number, selection, info, copy->sources[place])
            weft_value_remap(info->type, weft_link_data(weft_link_store(selection->world, info), number),
                             weft_copied_handle, copy);
        }
    }
}

static void put_entry(WeftWriter *writer, WeftEntity source, WeftEntity target)
{
    if (writer) {
        weft_put(writer, source, 8);
        weft_put(writer, target, 8);
    }
}

/* Returns how many there are. `writer` may be NULL. With a plan, writes their data in their place. */
static uint32_t put_entries(WeftWriter *writer, const Selection *selection, WeftComponentId id,
                            const WeftPlan *plan)
{
    const WeftManager *world = selection->world;
    uint32_t count = 0;
    for (uint32_t place = 0; place < selection->inside.count; place++) {
        WeftEntity source = selection->inside.entities[place];
        if (world->schema->columns[id].kind == WEFT_COLUMN_MANY) {
            const WeftLinksInfo *info = weft_links_info(world->schema, id);
            EACH_LISTED_LINK(number, selection, info, source)
            {
                if (plan)
                    weft_encode_values(writer, plan, weft_link_data(weft_link_store(world, info), number), 1);
                else
                    put_entry(writer, source, target_of(world, info, number));
                count++;
            }
        } else if (is_outside(selection, weft_get_target(world, id, source))) {
            put_entry(writer, source, weft_get_target(world, id, source));
            count++;
        }
    }
    return count;
}

static void put_links(WeftWriter *writer, const Selection *selection, WeftComponentId id)
{
    static const WeftType no_data = {.name = "", .kind = WEFT_KIND_STRUCT};
    const WeftSchema *schema = selection->world->schema;
    const WeftType *type =
        schema->columns[id].kind == WEFT_COLUMN_MANY ? weft_links_info(schema, id)->type : NULL;
    WeftPlan plan = weft_encode_type(writer, type ? type : &no_data);
    weft_put(writer, put_entries(NULL, selection, id, NULL), 4);
    put_entries(writer, selection, id, NULL);
    if (plan.width)
        put_entries(writer, selection, id, &plan);
}

static bool is_relation(const WeftSchema *schema, WeftComponentId id)
{
    return schema->columns[id].kind == WEFT_COLUMN_RELATION || schema->columns[id].kind == WEFT_COLUMN_MANY;
}

static void put_record(WeftWriter *writer, const Selection *selection, WeftComponentId id)
{
    WeftWriter measurer;
    weft_writer_begin(&measurer, WEFT_TO_MEASURE);
    put_links(&measurer, selection, id);
    weft_put_name(writer, selection->world->schema->columns[id].name);
    weft_put(writer, selection->world->schema->columns[id].kind, 1);
    weft_put(writer, weft_writer_size(&measurer), 4);
    put_links(writer, selection, id);
}

static void put_section(WeftWriter *writer, const WeftManager *manager)
{
    const Selection *selection = ((const WeftStaging *)manager->user)->context;
    if (!selection->outside.count)
        return;
    weft_put(writer, selection->outside.count, 4);
    for (uint32_t place = 0; place < selection->outside.count; place++) {
        WeftUuid uuid = weft_uuid_of(selection->world, selection->outside.entities[place]);
        weft_put(writer, selection->outside.entities[place], 8);
        weft_put_bytes(writer, &uuid, sizeof uuid);
    }
    uint32_t count = 0;
    for (WeftComponentId id = 1; id < manager->schema->first_hidden; id++)
        count += is_relation(manager->schema, id);
    weft_put(writer, count, 4);
    for (WeftComponentId id = 1; id < manager->schema->first_hidden; id++) {
        if (is_relation(manager->schema, id))
            put_record(writer, selection, id);
    }
}

static bool place_value(WeftManager *to, const WeftManager *world, WeftComponentId id, uint32_t slot)
{
    size_t size = to->schema->columns[id].size;
    if (!weft_column_ensure_chunk(to, id, slot / 64))
        return false;
    weft_column_insert(to, id, slot);
    memcpy(weft_value(to, id, slot, size), weft_value(world, id, slot, size), size);
    return true;
}

/* With the world's keys and origins, which it only borrows, the staging world derives the same UUIDs. */
static bool place_entities(WeftManager *to, const Selection *selection)
{
    const WeftManager *world = selection->world;
    uint32_t blocks = 0;
    for (uint32_t place = 0; place < selection->inside.count; place++) {
        uint32_t block = weft_slot(selection->inside.entities[place]) / 64;
        blocks = block < blocks ? blocks : block + 1;
    }
    bool ok = weft_world_grow(to, blocks);
    for (uint32_t place = 0; ok && place < selection->inside.count; place++) {
        uint32_t slot = weft_slot(selection->inside.entities[place]);
        to->block_types[slot / 64] = world->block_types[slot / 64];
        ok = place_value(to, world, WEFT_ENTITIES, slot) &&
             (!weft_holds(world, weft_uuid_column(world), slot) ||
              place_value(to, world, weft_uuid_column(world), slot));
    }
    to->next_handle = world->next_handle;
    weft_uuids(to)->keys = weft_uuids(world)->keys;
    weft_uuids(to)->origins = weft_uuids(world)->origins;
    weft_uuids(to)->origin_count = weft_uuids(world)->origin_count;
    return ok;
}

static bool stage(WeftManager *to, Selection *selection, const WeftEntity *entities, size_t count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = !weft_alive(selection->world, entities[i]) ||
             weft_set_add(to->memory, &selection->inside, entities[i]);
    if (!ok || !place_entities(to, selection))
        return weft_out_of_memory(to, "saving entities");
    WeftCopy copy = {.to = to,
                     .from = selection->world,
                     .sources = selection->inside.entities,
                     .count = selection->inside.count,
                     .place_of = weft_place_in_set,
                     .outside = note_outside,
                     .context = selection,
                     .made = selection->inside.entities};
    if (!weft_copies_join(to) || !weft_copy_values(&copy) || !weft_copy_links(&copy))
        return false;
    note_link_data(&copy);
    return !selection->out_of_memory || weft_out_of_memory(to, "saving entities");
}

WeftStatus weft_world_save_entities(WeftManager *manager, const WeftSaver *const *modules,
                                    const WeftEntity *entities, size_t count, WeftBuffer *buffer)
{
    static const WeftSaver outside_saver = {.section_name = WEFT_OUTSIDE_SECTION, .section = put_section};
    const WeftSaver *savers[WEFT_MODULE_END] = {&outside_saver};
    for (size_t kept = 1; *modules; modules++) {
        if (weft_staging_keeps((*modules)->section_name))
            savers[kept++] = *modules;
    }
    WeftStaging *staging = weft_staging_create(manager, false);
    Selection selection = {.world = manager};
    WeftStatus status = WEFT_ERROR_MEMORY;
    if (staging && stage(staging->manager, &selection, entities, count)) {
        staging->context = &selection;
        status = weft_save_to_buffer(manager, staging->manager, savers, buffer);
    }
    weft_staging_destroy(staging);
    return status;
}
