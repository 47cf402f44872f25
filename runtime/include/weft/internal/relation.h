/* Internal. Links between entities. Each `id` is a relation's public column. */
#ifndef WEFT_INTERNAL_RELATION_H
#define WEFT_INTERNAL_RELATION_H

#include <weft/internal/world.h>

WEFT_BEGIN_C

/* A target's sources form a list, in the order linked. Its ends are WEFT_NO_SLOT. */
typedef struct WeftSibling {
    uint64_t stamp; /* the world's link count when it was made, so it grows along the list */
    uint32_t previous;
    uint32_t next;
} WeftSibling;

/* Only a target with sources has this. */
typedef struct WeftSources {
    uint32_t first;
    uint32_t last;
} WeftSources;

/* Names one link, and so no later link of the same slot. */
typedef struct WeftLinkMark {
    uint64_t stamp;
    uint32_t slot;
} WeftLinkMark;

typedef struct WeftSourceCursor {
    const WeftManager *manager;
    const WeftRelationInfo *relation;
    WeftEntity target;
    uint64_t last_stamp; /* links after it were made during the loop */
    WeftLinkMark current;
    WeftLinkMark before; /* its neighbours, from which to go on if the body unlinks it */
    WeftLinkMark after;
} WeftSourceCursor;

bool weft_link(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target);
bool weft_unlink(WeftManager *manager, WeftComponentId id, WeftEntity source);
WeftSourceCursor weft_source_cursor(const WeftManager *manager, WeftComponentId id, WeftEntity target);

/* Returns WEFT_NO_ENTITY after the last. */
WeftEntity weft_source_next(WeftSourceCursor *cursor);

typedef struct WeftRelationFeature {
    bool (*link)(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target);
    bool (*unlink)(WeftManager *manager, WeftComponentId id, WeftEntity source);
    /* Kills the entity after all that must die with it, while listeners are held back. */
    void (*kill)(WeftManager *manager, uint32_t slot);
} WeftRelationFeature;

extern const WeftRelationFeature weft_relation_feature;

WEFT_END_C
#endif
