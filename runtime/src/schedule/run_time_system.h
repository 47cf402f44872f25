/* Systems that a game makes while it runs. */
#ifndef WEFT_RUN_TIME_SYSTEM_H
#define WEFT_RUN_TIME_SYSTEM_H

#include "schedule/system.h"

/* As weft_system_make, for a module that has a loop of its own. Of `setup` it checks only the phase. */
WeftSystemId weft_system_make_with(WeftManager *manager, const WeftSystemSetup *setup, WeftSystemLoop *loop);

#endif
