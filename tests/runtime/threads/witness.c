#include "witness.h"

#ifdef _MSC_VER
#define _Thread_local __declspec(thread)
#endif

static _Thread_local bool is_caller;
static _Thread_local bool insists;
static uint32_t worker_came;

bool await_flag(const uint32_t *flag, uint64_t ns)
{
    for (uint64_t start = weft_clock_ns(); !weft_atomic_load(flag) && weft_clock_ns() - start < ns;) {
    }
    return weft_atomic_load(flag);
}

void stay_busy(uint64_t ns)
{
    const uint32_t never = 0;
    await_flag(&never, ns);
}

void witness_begin(bool insist)
{
    is_caller = true;
    insists = insist;
    weft_atomic_store(&worker_came, 0);
}

void witness_visit(void)
{
    if (!is_caller)
        weft_atomic_store(&worker_came, 1);
    else if (insists)
        await_flag(&worker_came, PATIENCE_NS);
    insists = false;
}

bool witness_is_caller(void)
{
    return is_caller;
}

bool witness_end(void)
{
    insists = false;
    return weft_atomic_load(&worker_came);
}
