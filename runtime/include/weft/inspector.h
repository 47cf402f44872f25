/* Lets `weft inspect` look into a running game. Link Weft::inspector, which also defines WEFT_INSPECTOR. */
#ifndef WEFT_INSPECTOR_H
#define WEFT_INSPECTOR_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WEFT_INSPECTOR_TOKEN_LENGTH 64

/* A stream of bytes to one peer at a time. No function may wait. */
typedef struct WeftInspectorTransport {
    bool (*accept)(void *user); /* true: there is a peer now */
    /* Both return how many bytes they have moved, which may be 0; or -1 if the peer has gone. */
    ptrdiff_t (*receive)(void *bytes, size_t size, void *user);
    ptrdiff_t (*send)(const void *bytes, size_t size, void *user);
    void (*disconnect)(void *user); /* called once for each peer, whichever side has ended it */
    void *user;
} WeftInspectorTransport;

/* A member left zero takes its default. */
typedef struct WeftInspectorDesc {
    const char *name;                 /* for the page; default: the program's */
    const char *directory;            /* where `weft inspect` finds the game; UTF-8 */
    WeftInspectorTransport transport; /* default: a socket on 127.0.0.1 */
    const char *token; /* WEFT_INSPECTOR_TOKEN_LENGTH characters; default: random. A transport needs one. */
} WeftInspectorDesc;

/* From now on each update first serves the requests that are waiting. `desc` may be NULL. False, and
 * reported, on failure. If it has been started already, this does nothing and returns true. */
bool weft_inspector_start(WeftManager *manager, const WeftInspectorDesc *desc);

/* Destroying the world does this too. */
void weft_inspector_stop(WeftManager *manager);

/* Serves requests while the game calls no update, as in a menu. Inside an update or a callback it does
 * nothing. */
void weft_inspector_poll(WeftManager *manager);

/* True while the page has paused the game, so that updates run nothing. */
bool weft_inspector_paused(const WeftManager *manager);

#ifdef __cplusplus
}
#endif
#endif
