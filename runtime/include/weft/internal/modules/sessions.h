/* Internal. What generated code gives a session. */
#ifndef WEFT_INTERNAL_SESSIONS_H
#define WEFT_INTERNAL_SESSIONS_H

#include <weft/internal/budget.h>
#include <weft/internal/state.h>
#include <weft/session.h>

WEFT_BEGIN_C

typedef struct WeftNetworkInfo {
    uint32_t players; /* the index of that singleton, whose fields are the inputs and who is present */
    double rate;
    WeftComponentId owner;
    uint32_t view;           /* counts from 1 among the indexes by place; 0: none */
    uint32_t view_disablers; /* how many at the end of its query are disabling tags that it does not name */
} WeftNetworkInfo;

/* The lists are copied. */
typedef struct WeftSessionParts {
    const WeftSnapshotter *const *snapshotters;
    const WeftDiffer *const *differs;
    const WeftSaver *const *savers;
    const WeftLoader *const *loaders;
} WeftSessionParts;

WeftSession *weft_peer_create_with(WeftManager *manager, const WeftSessionParts *parts,
                                   const WeftSessionDesc *desc);
WeftSession *weft_replay_open_with(WeftManager *manager, const WeftSessionParts *parts, const char *path);

/* The slots of that block whose entities the client owns. */
uint64_t weft_predicted_slots(const WeftManager *manager, uint32_t block);

/* In fixed memory a peer keeps this many of the states that it has hashed. */
#define WEFT_FEW_HASHED 3
#define WEFT_PEER_SNAPSHOTS(window) ((uint64_t)(window) + 2 + WEFT_FEW_HASHED)

/* With the default spectators and packets, and a delay of at most the window. */
#define WEFT_CONNECTION_BYTES 8192
#define WEFT_PEER_BYTES(players, input, machines, window)                                           \
    (32768 + ((uint64_t)(players) + 4) * (WEFT_CONNECTION_BYTES + 512) +                            \
     (uint64_t)(players) * ((input) + 16) * (16 * (uint64_t)(window) + 32) * (1 + 2 * (machines)) + \
     (uint64_t)(machines)*16384)

extern const WeftModuleOps weft_sessions_module;

WEFT_END_C
#endif
