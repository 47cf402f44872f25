#include "base/error.h"
#include "modules/threads/threads.h"

/* Code that may call this never runs beside a wave. */
bool weft_threads_validate(const WeftManager *manager)
{
    const WeftThreads *threads = weft_threads(manager);
    bool idle = !threads->wave.turn_count;
    for (uint32_t i = 0;
         threads->wave.claims && i < manager->schema->column_count + manager->schema->singleton_count; i++)
        idle &= !threads->wave.claims[i];
    bool empty = !threads->log.range_count;
    for (unsigned i = 0; i < threads->log.thread_count; i++)
        empty &= !threads->log.buffers[i].buffer.stream.size;
    return WEFT_CHECK(manager, idle, "a wave of parallel systems has not ended") &&
           WEFT_CHECK(manager, empty || manager->updating,
                      "commands of parallel systems are left over from an update");
}
