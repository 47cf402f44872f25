#include "base/error.h"
#include "modules/ordering/ordering.h"

bool weft_ordering_validate(const WeftManager *manager)
{
    for (WeftSystemId id = 1; id < manager->schema->system_count; id++) {
        const WeftOrder *order = *weft_order_of(manager, id);
        for (uint32_t i = 0; order && i < order->members.count; i++) {
            uint32_t index = order->sorted[i];
            bool sound = index < order->members.count && order->visits[i] == order->members.slots[index] &&
                         (!i || weft_order_precedes(order, order->sorted[i - 1], index));
            if (!WEFT_CHECK(manager, sound, "the order kept for %s is not sorted",
                            manager->schema->systems[id].name))
                return false;
        }
    }
    return true;
}
