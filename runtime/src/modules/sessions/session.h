/* Making a session of any kind. */
#ifndef WEFT_MODULES_SESSION_H
#define WEFT_MODULES_SESSION_H

#include "modules/sessions/connection.h"

/* Returns the kind's data, zeroed but for the session, which now drives the world. NULL is reported. A kind
 * that keeps no state of the world needs no `parts`. */
void *weft_session_create(WeftManager *manager, const WeftSessionKind *kind, const WeftSessionParts *parts,
                          const WeftSessionDesc *desc);

/* Each reports a mistake in the desc. */
bool weft_session_option_is_within(const WeftManager *manager, const char *name, uint32_t value,
                                   uint32_t least, uint32_t most);
bool weft_session_has_send(const WeftSession *session);

/* Gives it connections to the numbers below `count`, and the shared terms, to which the kind may add. False:
 * out of memory, not yet reported. */
bool weft_session_connect(WeftSession *session, uint32_t count);

/* Reports the lack of memory, destroys the session, and returns NULL. */
WeftSession *weft_session_abandon(WeftSession *session);

/* These enclose a public call. False, which is reported, if it cannot be made now. Leaving may destroy the
 * session. */
bool weft_session_enter(WeftSession *session, const char *action);
void weft_session_leave(WeftSession *session);

/* The first column with what a snapshot cannot hold, or NULL. */
const WeftColumnInfo *weft_session_hooked_column(const WeftManager *manager);

/* False, which is reported, if the world has what a snapshot cannot hold. */
bool weft_session_can_roll_back(const WeftManager *manager);

#endif
