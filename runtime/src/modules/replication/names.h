/* How the two ends of one connection name entities. A name is a number that never comes to mean another
 * entity, and 0 is none. */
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

typedef struct WeftGhostNames {
    void *side;
    WeftAcquaintance (*name_of)(void *side, WeftEntity entity, uint64_t *name);
    WeftEntity (*entity_of)(void *side, uint64_t name); /* takes any number */
} WeftGhostNames;

/* Replaces the handles in an encoded value by names. False: an entity is still coming. */
static inline bool weft_names_put(const WeftGhostNames *names, const WeftInputFormat *format,
                                  unsigned char *bytes)
{
    bool all_known = true;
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

/* Replaces the names in an encoded value by handles. */
static inline void weft_names_resolve(const WeftGhostNames *names, const WeftInputFormat *format,
                                      unsigned char *bytes)
{
    weft_encoded_remap(format, bytes, weft_entity_named, names);
}

#endif
