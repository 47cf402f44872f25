/* Seeing which thread runs a body, and making sure that a worker does. */
#ifndef WITNESS_H
#define WITNESS_H

/* The tests borrow the runtime's threads and clock, so as to run wherever it does. */
#include "../../../runtime/src/base/platform/platform.h"

/* Never used up unless the test is about to fail. */
#define PATIENCE_NS ((uint64_t)20000000000U)

void stay_busy(uint64_t ns);

/* Returns whether the flag was raised in time. */
bool await_flag(const uint32_t *flag, uint64_t ns);

/* Call on the world's thread. With `insist`, that thread stays in witness_visit until a worker has been
 * there. */
void witness_begin(bool insist);
void witness_visit(void);

/* Whether this thread has called witness_begin. */
bool witness_is_caller(void);

/* Returns whether a worker called witness_visit. */
bool witness_end(void);

#endif
