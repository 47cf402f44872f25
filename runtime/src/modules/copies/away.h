/* What a world remembers of parts that are away, so that references and links to them come back.
 *
 * A reference to an entity that is away is a dead handle. The world keeps the UUID of each entity that has
 * been in a part, by its creation count, and a merge replaces the dead handles of the entities that it brings
 * back. A link with one end away waits here, and goes with its other end into any part that is saved of that.
 *
 * Like UUIDs, all this is in saves and snapshots, and not in the hash.
 *
 * An entity that returns has a new handle, as its slot may be taken. Fields are written through pointers, so
 * no index can list who refers to an entity, and a merge reads them all. */
#ifndef WEFT_AWAY_H
#define WEFT_AWAY_H

#include "modules/copies/copies.h"
#include "state/load/load.h"
#include "state/save/writer.h"
#include "value/fields.h"

#include <weft/uuid.h>

#define WEFT_AWAY_SECTION "_away"

/* A link that is in no relation's own storage. Its data follows it, aligned to 8. */
typedef struct WeftHeldLink {
    WeftEntity ends[2]; /* by WeftEnd */
    uint64_t column;
} WeftHeldLink;

/* Links of any relations. Start it zeroed. */
typedef struct WeftHeldLinks {
    unsigned char *bytes;
    size_t count;
    size_t stride;
} WeftHeldLinks;

typedef struct WeftIdentity {
    WeftUuid uuid;
    uint32_t parts;  /* that are away, and were saved with a reference or link to it while it was alive */
    bool may_return; /* it has been in a part. Otherwise its death is final. */
    bool in_use;     /* only while unused ones are being found */
} WeftIdentity;

typedef struct WeftAway {
    WeftEntitySet handles;    /* as weft_identity_key gives them */
    WeftIdentity *identities; /* beside them */
    uint32_t kept;            /* how many there were after the unused ones were last dropped */
    /* The end of a waiting link that is away is an alias: a number with WEFT_DEFERRED, in the place of a
     * creation count. So what waits has no bearing on the handles to come. */
    uint64_t aliases;
    WeftHeldLinks waiting;
} WeftAway;

/* NULL until weft_away_reserve. */
static inline WeftAway *weft_away(const WeftManager *manager)
{
    return weft_copies(manager) ? weft_copies(manager)->away : NULL;
}

static inline WeftHeldLink *weft_held_link(const WeftHeldLinks *links, size_t index)
{
    return (WeftHeldLink *)(links->bytes + index * links->stride);
}

/* It leaves out the slot, which compaction changes. */
static inline uint64_t weft_identity_key(WeftEntity entity)
{
    return entity - weft_slot(entity);
}

/* NULL if the world has none for this handle. */
static inline WeftIdentity *weft_identity_of(const WeftAway *away, WeftEntity entity)
{
    uint32_t position = weft_set_place(&away->handles, weft_identity_key(entity));
    return position == WEFT_NO_POSITION ? NULL : &away->identities[position];
}

/* away.c. These two make room for that many in all. False: out of memory, not yet reported. */
bool weft_away_reserve(WeftManager *manager, size_t identities, size_t links);
bool weft_held_links_reserve(const WeftManager *manager, WeftHeldLinks *links, size_t count);
/* These two need that room. With `data` NULL a link has its defaults. */
WeftIdentity *weft_away_remember(WeftAway *away, WeftEntity entity, WeftUuid uuid);
WeftHeldLink *weft_held_links_add(const WeftSchema *schema, WeftHeldLinks *links, WeftComponentId id,
                                  const WeftEntity ends[2], const void *data);
void weft_held_link_remap_data(const WeftSchema *schema, WeftHeldLink *link, WeftEntityMap *map,
                               const void *context);

/* away_state.c. A list of records, with one for each relation that has links here. */
void weft_held_links_write(WeftWriter *writer, const WeftSchema *schema, const WeftHeldLinks *links);
/* Appends to `links`, with memory from `owner`. */
bool weft_held_links_read(WeftLoad *load, const WeftManager *owner, WeftHeldLinks *links);
/* Refuses opposite links of a symmetric relation that differ in data, within and between these two lists. */
bool weft_held_links_check_opposites(WeftLoad *load, const WeftHeldLinks *first, const WeftHeldLinks *second);

/* away.c. The UUID that a handle or an alias stands for, alive or dead. */
WeftUuid weft_away_uuid(const WeftManager *manager, WeftEntity entity);
/* The entity from `first` up that has come back in a dead one's place; or else `entity` itself. */
WeftEntity weft_away_returned(const WeftManager *manager, WeftEntity entity, WeftEntity first);
/* Does that to every reference in the world. */
void weft_away_repair(WeftManager *manager, WeftEntity first);
/* Drops the identities that nothing needs, if they have doubled since it last did. */
void weft_away_prune(WeftManager *manager);

/* waiting.c. A handle that no entity will ever have; none if all are used up. */
WeftEntity weft_away_dead_handle(WeftManager *manager);
/* Needs room for one identity. */
WeftEntity weft_away_new_alias(WeftAway *away, WeftUuid uuid);
/* For a copy whose entities have their UUIDs: makes the links that wait for them. A failure sets its status.
 * One of the other two follows. */
bool weft_away_make_links(WeftCopy *copy);
void weft_away_cancel(WeftCopy *copy);
void weft_away_drop_settled_links(const WeftCopy *copy);

#endif
