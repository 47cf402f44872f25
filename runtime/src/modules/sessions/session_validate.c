#include "base/error.h"
#include "modules/sessions/kind.h"

bool weft_sessions_validate(const WeftManager *manager);
bool weft_sessions_validate(const WeftManager *manager)
{
    const WeftSession *session = weft_sessions(manager)->session;
    if (!session)
        return WEFT_CHECK(manager, !manager->driver, "the world is driven by a session that is gone");
    if (!WEFT_CHECK(manager, session->manager == manager, "the world's session has another world"))
        return false;
    /* A step passes through states that these rules do not cover. */
    return session->busy || (WEFT_CHECK(manager, manager->driver, "the session does not drive its world") &&
                             (!session->kind->validate || session->kind->validate(session)));
}
