/* The timers of replicated components. Each is a part of its own, after its component's, and is sent as the
 * frame in which it fires. So it costs no bytes while it waits.
 *
 * A client sets the state's clocks by the frame that it predicts, and fires only what it owns. The rest goes
 * when the server says so. */
#ifndef WEFT_REPLICATION_DEADLINES_H
#define WEFT_REPLICATION_DEADLINES_H

#include "modules/sessions/kind.h"

/* Of such a part, whose column is the hidden one. The value is a u32. */
extern const WeftType weft_deadline_type;

/* The hidden column with that one's timers, or 0. */
WeftComponentId weft_deadline_column(const WeftManager *manager, WeftComponentId id);
/* The reverse. */
WeftComponentId weft_deadline_subject(const WeftManager *manager, WeftComponentId column);

/* ---- The server */

uint32_t weft_deadline_pack(const WeftSession *session, WeftComponentId column, uint32_t slot);

/* True: a clock has not kept pace with the frames, as in a pause, so the frames that were sent are wrong.
 * `*origins` is for this call alone, starts as NULL, and is in that memory. */
bool weft_deadlines_have_moved(const WeftSession *session, WeftMemory *memory, double **origins);

/* ---- A client */

/* Says what time it is in which frame. */
typedef struct WeftFrameClock {
    uint32_t frame;
    double ticks;
    double latest; /* that a clock has been set to */
} WeftFrameClock;

/* The server's state is now of that frame. In a new connection, time goes on from where it was. */
void weft_deadlines_follow(WeftFrameClock *clock, WeftSession *session, uint32_t frame, bool is_first);

/* Writes the part to an entity that has its component. NULL takes the timer off. Reports a failure. */
bool weft_deadline_apply(const WeftFrameClock *clock, WeftSession *session, WeftComponentId column,
                         WeftEntity entity, const uint32_t *image);

/* Moves that phase's clock to so many frames after the server's state, and removes what is due. */
void weft_deadlines_predict(WeftFrameClock *clock, WeftSession *session, WeftPhaseId phase, uint32_t ahead);

/* Lets a step pass for the local timers of the phases that run only on the server. */
void weft_deadlines_step_local(WeftSession *session);

#endif
