/* The checks behind weft_world_validate. Each reports the first fault that it finds, and returns false. */
#ifndef WEFT_VALIDATE_PARTS_H
#define WEFT_VALIDATE_PARTS_H

#include "base/error.h"

bool weft_storage_validate(const WeftManager *manager);
bool weft_callbacks_validate(const WeftManager *manager);
bool weft_schedule_validate(const WeftManager *manager);

#endif
