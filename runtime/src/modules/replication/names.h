/* How the two ends of one connection name entities and rows. A name is a number that never comes to mean
 * another entity, and 0 is none. */
#ifndef WEFT_REPLICATION_NAMES_H
#define WEFT_REPLICATION_NAMES_H

#include "base/bytes.h"
#include "modules/sessions/input.h"
#include "value/fields.h"

typedef enum WeftAcquaintance {
    WEFT_UNKNOWN, /* dead, or hidden from the other end */
    WEFT_COMING,  /* it may be seen, but is not known to have arrived */
    WEFT_KNOWN
} WeftAcquaintance;

/* A client's ids in one table and the server's, each by the other. A row that the server lacks has none. */
typedef struct WeftRowNames {
    WeftRowId *ours;
    WeftRowId *theirs;
    uint32_t our_count;
    uint32_t their_count;
} WeftRowNames;

/* Both take any number. */

static inline WeftRowId weft_row_from_theirs(const WeftRowNames *map, WeftRowId id)
{
    return id <= map->their_count ? map->ours[id] : WEFT_NO_ROW;
}

static inline WeftRowId weft_row_to_theirs(const WeftRowNames *map, WeftRowId id)
{
    return id <= map->our_count ? map->theirs[id] : WEFT_NO_ROW;
}

typedef struct WeftGhostNames {
    void *side;
    WeftAcquaintance (*name_of)(void *side, WeftEntity entity, uint64_t *name);
    WeftEntity (*entity_of)(void *side, uint64_t name); /* takes any number */
    const WeftRowNames *rows; /* by table; NULL on a server, whose ids are the rows' names */
    bool rows_are_coming;
} WeftGhostNames;

static inline void weft_names_map_rows(const WeftGhostNames *names, const WeftInputFormat *format,
                                       unsigned char *bytes, bool to_ours)
{
    for (size_t i = 0; names->rows && i < format->leaf_count; bytes += format->leaves[i++].width) {
        const WeftField *field = format->leaves[i].field;
        if (field->kind != WEFT_KIND_REFERENCE)
            continue;
        const WeftRowNames *map = &names->rows[field->type->table - 1];
        WeftRowId id = (WeftRowId)weft_little_get(bytes, sizeof id);
        weft_little_put(bytes, to_ours ? weft_row_from_theirs(map, id) : weft_row_to_theirs(map, id),
                        sizeof id);
    }
}

/* Replaces the handles and ids in an encoded value by names. False: something is still coming. */
static inline bool weft_names_put(const WeftGhostNames *names, const WeftInputFormat *format,
                                  unsigned char *bytes)
{
    bool all_known = !names->rows_are_coming;
    weft_names_map_rows(names, format, bytes, false);
    for (size_t i = 0; i < format->leaf_count; bytes += format->leaves[i++].width) {
        WeftEntity entity = format->leaves[i].field->kind == WEFT_KIND_ENTITY ? weft_little_get(bytes, 8) : 0;
        if (!entity)
            continue;
        uint64_t name = 0;
        WeftAcquaintance acquaintance = names->name_of(names->side, entity, &name);
        weft_little_put(bytes, acquaintance == WEFT_KNOWN ? name : 0, 8);
        all_known &= acquaintance != WEFT_COMING;
    }
    return all_known;
}

static inline void weft_encoded_remap(const WeftInputFormat *format, unsigned char *bytes, WeftEntityMap *map,
                                      const void *context)
{
    for (size_t i = 0; i < format->leaf_count; bytes += format->leaves[i++].width) {
        uint64_t entity = format->leaves[i].field->kind == WEFT_KIND_ENTITY ? weft_little_get(bytes, 8) : 0;
        if (entity)
            weft_little_put(bytes, map(context, entity), 8);
    }
}

static inline WeftEntity weft_entity_named(const void *context, uint64_t name)
{
    const WeftGhostNames *names = context;
    return names->entity_of(names->side, name);
}

/* Replaces the names in an encoded value by handles and ids. */
static inline void weft_names_resolve(const WeftGhostNames *names, const WeftInputFormat *format,
                                      unsigned char *bytes)
{
    weft_encoded_remap(format, bytes, weft_entity_named, names);
    weft_names_map_rows(names, format, bytes, true);
}

#endif
