/* For an observer of a world, which is asked about an update from inside the replay's own step. */
#ifndef WEFT_REPLAY_H
#define WEFT_REPLAY_H

#include "modules/sessions/kind.h"

/* NULL if the world plays none. */
WeftSession *weft_replay_of(const WeftManager *manager);

/* As weft_session_seek, but also while the observers are being asked. */
WeftStatus weft_replay_seek(WeftSession *session, uint32_t frame);

#endif
