/* A replay's file, open for reading. Only a list of its parts is kept in memory, and one part's frames. */
#ifndef WEFT_REPLAY_FILE_H
#define WEFT_REPLAY_FILE_H

#include "modules/sessions/replay_format.h"
#include "state/load/load.h"

typedef struct WeftReplayPart {
    uint64_t offset;
    uint32_t frame;
    uint32_t size; /* of its body */
    WeftReplayPartKind kind;
} WeftReplayPart;

/* In the order of their frames. */
typedef struct WeftReplayParts {
    WeftReplayPart *all;
    size_t count;
} WeftReplayParts;

typedef struct WeftReplayFile {
    WeftSession *session;
    FILE *file;
    char *path;
    unsigned char *header;
    WeftLoad load; /* it has the recorded type of input, matched with the schema's */
    WeftPadType pad;
    uint32_t players;

    /* How this game is not the recorded one. */
    bool other_schema;
    bool other_order;       /* of the tables' rows */
    char other_tables[256]; /* their names */

    WeftReplayParts saves;
    WeftReplayParts runs; /* of frames */
    uint32_t first;
    uint32_t end;
    bool is_whole;

    /* The part that is being read. */
    unsigned char *bytes;
    uint32_t run_first;
    uint32_t run_end;
    WeftBitReader input;
    const unsigned char *mask;
    const unsigned char *checks; /* those that are left */
    WeftSavedPad *pads;
    void *value;

    /* The frame before `next`. Its input is in the session's record. */
    uint32_t next;
    bool has_check;
    uint32_t check;
} WeftReplayFile;

/* `file` is zeroed. This reads and checks all but the saves. In each of these a failure is reported. */
WeftStatus weft_replay_file_open(WeftReplayFile *file, WeftSession *session, const char *path);
/* Also after a failure, or the world's end. */
void weft_replay_file_close(WeftReplayFile *file);

/* A frame from `first` and before `end`. */
WeftStatus weft_replay_file_read(WeftReplayFile *file, uint32_t frame);

/* Replaces the world. */
WeftStatus weft_replay_file_load(WeftReplayFile *file, const WeftReplayPart *save);

/* How many of the parts begin at or before that frame. */
size_t weft_replay_parts_until(const WeftReplayParts *parts, uint32_t frame);

#endif
