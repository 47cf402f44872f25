/* What snapshots, saves and comparisons of worlds work with. Their functions are in the generated header. */
#ifndef WEFT_STATE_H
#define WEFT_STATE_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A world's state at one moment, for this run of this program alone. */
typedef struct WeftSnapshot WeftSnapshot;

/* A save in memory. Start it zeroed; saving into it again reuses its room. It outlives the world that filled
 * it, and any world with the same allocator may reuse or release it. In fixed memory, only that world may. */
typedef struct WeftBuffer {
    void *data;
    size_t size;
    size_t capacity;
} WeftBuffer;

/* Where two worlds first differ: among entities in the order stored, then singletons, events and clocks. A
 * long string is shown from near the difference, and values that would print alike get their bits. Text that
 * does not fit is cut short. */
typedef struct WeftDifference {
    WeftEntity entity; /* WEFT_NO_ENTITY if the difference is in no entity */
    const char *name;  /* of the component, relation, singleton, event, phase or system; or "" */
    char field[128];   /* such as "tint.r" or "escorts[2]"; or "" */
    char text[384];    /* all of that and both values, as a line for a log */
} WeftDifference;

#ifdef __cplusplus
}
#endif
#endif
