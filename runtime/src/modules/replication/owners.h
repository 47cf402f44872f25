/* Which player an entity belongs to. */
#ifndef WEFT_REPLICATION_OWNERS_H
#define WEFT_REPLICATION_OWNERS_H

#include "modules/sessions/kind.h"

/* The player, or a number that none has. */
uint32_t weft_owner_at(const WeftManager *manager, uint32_t slot);

#endif
