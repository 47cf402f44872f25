/* The systems of after.yaml, for the tests and the fuzzer. */
#include "after.weft.h"

AFTER_SYSTEM(Log, it)
{
    it.purse->logged += it.gold->amount;
}

AFTER_SYSTEM(Credit, it)
{
    it.purse->paid += it.gold->amount;
}

AFTER_SYSTEM(Open, it)
{
    it.purse->paid += it.gift->amount;
}

AFTER_SYSTEM(Tick, it)
{
    it.purse->ticks++;
}
