#include "base/error.h"
#include "modules/copies/copies.h"

bool weft_copies_validate(const WeftManager *manager)
{
    const WeftCopies *copies = weft_copies(manager);
    size_t arrivals = 0;
    for (size_t i = 0; i < copies->announcement_count; i++)
        arrivals += copies->announcements[i].count;
    return WEFT_CHECK(manager, arrivals == copies->arrival_count, "the copies' arrivals are miscounted") &&
           WEFT_CHECK(manager, manager->depth >= copies->announcement_count, "a copy was never announced");
}
