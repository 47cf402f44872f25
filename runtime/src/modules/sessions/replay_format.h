/* What writing and reading a replay agree on. docs/reference/replay-format.md specifies the format. */
#ifndef WEFT_REPLAY_FORMAT_H
#define WEFT_REPLAY_FORMAT_H

#include "modules/sessions/kind.h"
#include "state/checksum.h"
#include "state/format.h"

#define WEFT_REPLAY_MAGIC "\x89WEFR\r\n\x1A"

enum {
    WEFT_REPLAY_VERSION = 1,
    WEFT_PART_HEAD_SIZE = 9, /* its kind, frame and size */
    WEFT_MOST_PART_FRAMES = 1024,
    WEFT_INPUT_LENGTH_BITS = 16
};

typedef enum WeftReplayPartKind {
    WEFT_PART_START = 1, /* a save from which the game goes on */
    WEFT_PART_KEYFRAME,  /* a save of what the frames before it lead to */
    WEFT_PART_FRAMES,
    WEFT_PART_END
} WeftReplayPartKind;

/* A save has a checksum of its own. */
static inline bool weft_part_is_save(uint32_t kind)
{
    return kind == WEFT_PART_START || kind == WEFT_PART_KEYFRAME;
}

/* One player's input, as a struct with that one field. It points into itself. */
typedef struct WeftPadType {
    WeftField whole;
    WeftType type;
    WeftField member;
} WeftPadType;

static inline void weft_pad_type_init(WeftPadType *pad, const WeftManager *manager)
{
    const WeftType *players = weft_players_type(manager);
    pad->member = players->fields[0];
    pad->member.count = 1;
    pad->member.shape = NULL;
    pad->member.indexed_by = NULL;
    pad->type = (WeftType){.name = players->name,
                           .kind = WEFT_KIND_STRUCT,
                           .size = pad->member.size,
                           .fields = &pad->member,
                           .field_count = 1};
    pad->whole = weft_field_for(&pad->type);
}

/* What the input of one player was in the frame before. */
typedef struct WeftSavedPad {
    unsigned char *bytes;
    size_t size;
} WeftSavedPad;

/* Of the declarations that a hash follows from. Replays store it, so it must not change. */
uint64_t weft_schema_digest(const WeftSession *session);

#endif
