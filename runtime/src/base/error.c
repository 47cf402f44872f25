#include "base/error.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

const char *weft_status_name(WeftStatus status)
{
    static const char *const names[] = {
        "WEFT_OK",           "WEFT_ERROR_MEMORY",  "WEFT_ERROR_CAPACITY",
        "WEFT_ERROR_MISUSE", "WEFT_ERROR_CYCLE",   "WEFT_ERROR_THREAD",
        "WEFT_ERROR_FILE",   "WEFT_ERROR_FORMAT",  "WEFT_ERROR_VERSION",
        "WEFT_ERROR_SCHEMA", "WEFT_ERROR_CORRUPT",
    };
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown status";
}

void weft_print_error(WeftStatus status, const char *message, void *user)
{
    (void)status;
    (void)user;
    (void)fprintf(stderr, "weft: %s\n", message);
}

bool weft_fail(const WeftManager *manager, WeftStatus status, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (status == WEFT_ERROR_MEMORY)
        weft_atomic_store(&manager->memory->shortages, weft_atomic_load(&manager->memory->shortages) + 1);
    manager->on_error(status, message, manager->user);
    return false;
}

bool weft_out_of_memory(const WeftManager *manager, const char *purpose)
{
    return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for %s%s", purpose,
                     manager->memory->fixed ? ": desc.memory is used up" : "");
}

bool weft_require_idle(const WeftManager *manager, const char *action)
{
    if (weft_is_idle(manager))
        return true;
    return weft_fail(manager, WEFT_ERROR_MISUSE,
                     "cannot %s from inside an update or a callback, or after a jump out of one until the "
                     "world is recovered",
                     action);
}

bool weft_require_replaceable(const WeftManager *manager, const char *action)
{
    return manager->driver_follows ? weft_require_idle(manager, action)
                                   : weft_require_undriven(manager, action);
}

bool weft_require_undriven(const WeftManager *manager, const char *action)
{
    return weft_require_idle(manager, action) &&
           (!manager->driver ||
            weft_fail(manager, WEFT_ERROR_MISUSE, "cannot %s while %s runs the world: destroy that first",
                      action, manager->driver));
}
