/* The recent values of `smooth` fields on a client, which shows the server's frames a little late so that it
 * has a state on each side. What it predicts goes by its own steps. */
#ifndef WEFT_REPLICATION_SMOOTHING_H
#define WEFT_REPLICATION_SMOOTHING_H

#include "modules/sessions/kind.h"

typedef struct WeftSmoothFloat {
    WeftKind kind;
    size_t offset;
} WeftSmoothFloat;

typedef struct WeftSmoothColumn {
    WeftSmoothFloat *floats;
    size_t float_count;
    unsigned char **pages; /* by block: a trail for each slot */
    size_t page_count;
} WeftSmoothColumn;

typedef struct WeftSmoothing {
    WeftSession *session;
    WeftSmoothColumn *columns; /* by id */
    uint32_t column_count;
    uint32_t delay;  /* in frames */
    uint32_t depth;  /* samples in a trail */
    uint32_t newest; /* the server's frame that the world has */
    double lag;      /* how many frames before that one are shown */
} WeftSmoothing;

/* False: out of memory, not yet reported. */
bool weft_smoothing_init(WeftSmoothing *smoothing, WeftSession *session);
void weft_smoothing_free(WeftSmoothing *smoothing);

/* In each step, after prediction. */
void weft_smoothing_step(WeftSmoothing *smoothing, uint32_t newest);

#endif
