/* The recorded frames. Each is a delta from the one before, with the cause of each change. So that a seek
 * need not apply them all, a frame now and then also has a key: a delta from a base, which is a whole state.
 */
#ifndef WEFT_INSPECTOR_FRAMES_H
#define WEFT_INSPECTOR_FRAMES_H

#include "inspector/mirror.h"

/* A stored delta is followed by so many bytes, which its reader may touch. */
enum { WEFT_DELTA_PADDING = 8 };

typedef struct WeftKey {
    struct WeftKey *base; /* NULL if it is one */
    size_t users;         /* frames, and keys that start from it */
    size_t size;
    unsigned char bytes[];
} WeftKey;

/* The world after an update. A seek first adds one for what has changed since, which repeats a number. */
typedef struct WeftFrame {
    struct WeftFrame *older;
    struct WeftFrame *newer;
    uint64_t number;
    uint64_t serial; /* unlike a number, never used again */
    double seconds;
    WeftKey *key;     /* its own, or the latest before it */
    size_t since_key; /* the work of getting here from that, in bytes; 0 if the key is its own */
    size_t size;      /* of its delta; 0 if that is not known */
    unsigned char bytes[];
} WeftFrame;

/* Starts each part of a frame's delta. */
typedef enum WeftCause {
    WEFT_CAUSE_SYSTEM,
    WEFT_CAUSE_DEED, /* a system's commands or hooks */
    WEFT_CAUSE_OUTSIDE,
    WEFT_CAUSE_INSPECTOR,
    WEFT_CAUSE_TIMER,
    WEFT_CAUSE_ROLLBACK,
    WEFT_CAUSE_UNRECORDED,
    WEFT_CAUSE_COMPACTION /* game code that included one */
} WeftCause;

/* Compares the game with a mirror after all that may write, and so makes the next frame's delta. */
typedef struct WeftBlame {
    WeftMirror shadow;
    WeftOut delta;
    WeftSectionScratch scratch;
    WeftTime *looked; /* by column, then by singleton, then for the sections; in the shadow's memory */
    unsigned long long edits;        /* the world's, when all was last compared */
    unsigned long long compacted_at; /* the world's, at the last look */
    bool is_new;                     /* the shadow has not been the newest frame, so the delta is of no use */
    bool settled;                    /* each hook since the last full comparison has looked */
    bool rolled_back;                /* frames have been run again since then */
    bool has_visited;                /* the body of the ordinary system whose turn it is has run */
} WeftBlame;

/* The recorded frames from `number` on are a replay's from `replay_frame` on. */
typedef struct WeftReplayStretch {
    uint64_t number;
    uint32_t replay_frame;
} WeftReplayStretch;

typedef struct WeftFrameRecording {
    bool on;
    uint64_t budget;
    uint64_t bytes;
    WeftFrame *oldest;
    WeftFrame *newest;
    WeftFrame **frames; /* the same, oldest first, to search in */
    size_t count;
    uint64_t last_serial;
    char refusal[256];
    WeftReplayStretch *stretches; /* oldest first; each seek in a replay starts one */
    size_t stretch_count;

    WeftMirror reader;
    const WeftFrame *read; /* the frame that it has, or NULL */
    WeftSnapshot *snapshot;

    WeftFrame *shown;    /* NULL in the present */
    bool edited;         /* that frame, since the seek */
    WeftManager *viewer; /* a bare world that shows it, where the game cannot go back; else NULL */
    char read_only[256]; /* why it cannot */
} WeftFrameRecording;

#endif
