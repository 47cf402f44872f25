/* A check of a world's own structure, for tests. */
#ifndef WEFT_VALIDATE_H
#define WEFT_VALIDATE_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns true if all of Weft's own tables agree. Otherwise reports the first fault as WEFT_ERROR_CORRUPT. It
 * is slow, changes and allocates nothing, and may be called from ordinary systems and callbacks too. */
bool weft_world_validate(const WeftManager *manager);

#ifdef __cplusplus
}
#endif
#endif
