/* Queries across entities. What the module remembers only saves time: without it, results are the same.
 *
 * A family with steps has a WeftFamilyFilter, which is all that the core knows of it. Generated loops take
 * simple steps inline, and calls by id take them from tables. A plan is a mask of the slots that lead to a
 * rare column's members; loops still test each of those. Each `up` step has the ancestor found for each slot.
 * Both last until a column that they depend on is edited, so the module follows a column from its first such
 * use. For a parallel system they are made before the turn, and its threads only read them. */
#ifndef WEFT_MODULES_VIA_VIA_H
#define WEFT_MODULES_VIA_VIA_H

#include "modules/links/any_link.h"
#include "world/family.h"

#include <weft/internal/modules/via.h>

/* Since the module began to follow a column. */
typedef struct WeftColumnNews {
    uint64_t gains; /* of members or links */
    uint64_t losses;
    bool gaining; /* room has been made for a member that is yet to come */
} WeftColumnNews;

WEFT_BUDGETED(WeftColumnNews, 24);

/* Sums over some columns. Within an epoch, each rises with what it counts, and never falls. */
typedef struct WeftVersion {
    uint64_t gains;
    uint64_t changes;
    bool untold; /* some of it can change with no `news` */
} WeftVersion;

/* The module follows the column from now on. */
void weft_version_add(WeftVersion *version, const WeftManager *manager, WeftComponentId id);

/* Makes room for that many more of each, also in a world that has yet to use the module. False: out of
 * memory, not yet reported. */
bool weft_via_reserve(WeftManager *manager, uint32_t plans, uint32_t ancestors);

/* Makes it cover that many blocks. False: out of memory. */
bool weft_plan_reserve(const WeftManager *manager, WeftViaPlan *plan, uint32_t blocks);

/* Brings the plan up to date for a loop that has come to that block. NULL: test every slot. */
const WeftViaPlan *weft_plan_refresh(const WeftManager *manager, const WeftVia *via, uint32_t block);

/* Changes nothing. NULL: there is none, or it is out of date. */
const WeftViaPlan *weft_plan_if_current(const WeftManager *manager, const WeftVia *via);

/* Finds the ancestors that a system's rows need, so that its threads only read them. */
void weft_via_find_ahead(const WeftManager *manager, const WeftVia *via);

/* The ids of weft_step_create start here. */
#define WEFT_FIRST_STEP ((WeftComponentId)1 << 30)

static inline bool weft_is_step(WeftComponentId id)
{
    return id >= WEFT_FIRST_STEP;
}

/* NULL if the id is no step of this world. */
static inline const WeftStep *weft_made_step(const WeftManager *manager, WeftComponentId id)
{
    const WeftViaData *data = weft_via_data(manager);
    return data && id - WEFT_FIRST_STEP < data->made_count ? &data->made[id - WEFT_FIRST_STEP] : NULL;
}

bool weft_ancestors_validate(const WeftManager *manager, const WeftJoin *join);

#endif
