#include "base/error.h"
#include "modules/timing/timing.h"

bool weft_timing_validate(const WeftManager *manager)
{
    const WeftTimingLog *log = weft_timing_log(manager);
    bool sound = log->slice_count <= log->slice_limit && log->next_slice <= log->slice_count;
    for (size_t i = 0; sound && i < log->slice_count; i++)
        sound = log->slices[i].system < log->total_count;
    return WEFT_CHECK(manager, sound, "the trace's ring is broken") &&
           WEFT_CHECK(manager, !log->module.ops || log->total_count >= manager->system_count,
                      "a system has no room for its timing");
}
