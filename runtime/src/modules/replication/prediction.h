/* Running the `predict` systems ahead of the server, on what the client owns. */
#ifndef WEFT_REPLICATION_PREDICTION_H
#define WEFT_REPLICATION_PREDICTION_H

#include "modules/replication/deadlines.h"
#include "modules/replication/inputs.h"

/* One predicted component of one owned entity. */
typedef struct WeftGuess {
    WeftEntity entity;
    WeftComponentId id;
    bool is_served; /* the server corrects it */
    bool has_past;
    unsigned char *values; /* as before each kept input; then one more, which is the server's */
} WeftGuess;

typedef struct WeftPrediction {
    WeftSession *session;
    WeftInputLog inputs;
    WeftGuess *guesses; /* by slot, then by component */
    size_t count;
    WeftGuess *spare;  /* room for the next such list */
    bool is_ahead;     /* the world holds guesses, and not the server's values */
    bool has_followed; /* in this connection */
    WeftFrameClock clock;
} WeftPrediction;

/* False: out of memory, not yet reported. */
bool weft_prediction_init(WeftPrediction *prediction, WeftSession *session);
void weft_prediction_free(WeftPrediction *prediction);
/* For a new connection. */
void weft_prediction_reset(WeftPrediction *prediction);

/* Puts the server's values back. It must come before the server's state is written to the world. */
void weft_prediction_undo(WeftPrediction *prediction);

/* Comes next, with the frame of the newest receipt. */
static inline void weft_prediction_follow(WeftPrediction *prediction, uint32_t frame)
{
    weft_deadlines_follow(&prediction->clock, prediction->session, frame, !prediction->has_followed);
    prediction->has_followed = true;
}

/* With the receipt that came with that state. */
static inline void weft_prediction_acknowledge(WeftPrediction *prediction, WeftInputReceipt receipt)
{
    weft_input_log_acknowledge(&prediction->inputs, receipt);
}

/* Runs again what was undone, and then the new input, in an edit that the caller has begun. False: that is
 * not used. */
bool weft_prediction_step(WeftPrediction *prediction, const WeftGhostNames *names,
                          const unsigned char *input);

#endif
