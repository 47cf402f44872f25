#include "modules/timers/stamped.h"

WEFT_NOINLINE void weft_stamp_item_now(WeftItemStamps *items, uint32_t index)
{
    weft_stamps_mark(&items->stamps, items->manager->stamping.now, index / 64, weft_bit(index));
}
