/* A transport in memory, whose other end is the test. */
#ifndef WIRE_H
#define WIRE_H

#include "inspector/state.h"

#define PASSWORD "0123456789abcdef0123456789ABCDEF"
#define PROOF "fedcba9876543210FEDCBA9876543210"

typedef struct Wire {
    bool waiting; /* to be accepted */
    bool hung_up;
    bool deaf;    /* it takes nothing */
    size_t piece; /* the most that moves in one call; 0: no limit */
    int disconnections;
    const unsigned char *to_game;
    size_t to_game_size;
    unsigned char from_game[1 << 16]; /* the start of it */
    size_t from_game_size;
} Wire;

static inline size_t wire_piece(const Wire *wire, size_t size, size_t most)
{
    size = size < most ? size : most;
    return wire->piece && wire->piece < size ? wire->piece : size;
}

static inline bool wire_accept(void *user)
{
    Wire *wire = user;
    bool waiting = wire->waiting;
    wire->waiting = false;
    return waiting;
}

static inline ptrdiff_t wire_receive(void *bytes, size_t size, void *user)
{
    Wire *wire = user;
    size = wire_piece(wire, size, wire->to_game_size);
    if (!size)
        return wire->hung_up ? -1 : 0;
    memcpy(bytes, wire->to_game, size);
    wire->to_game += size;
    wire->to_game_size -= size;
    return (ptrdiff_t)size;
}

static inline ptrdiff_t wire_send(const void *bytes, size_t size, void *user)
{
    Wire *wire = user;
    size = wire_piece(wire, size, wire->deaf ? 0 : SIZE_MAX);
    if (wire->from_game_size + size <= sizeof wire->from_game)
        memcpy(wire->from_game + wire->from_game_size, bytes, size);
    wire->from_game_size += size;
    return (ptrdiff_t)size;
}

static inline void wire_disconnect(void *user)
{
    ((Wire *)user)->disconnections++;
}

static inline WeftInspectorDesc wire_desc(Wire *wire)
{
    return (WeftInspectorDesc){.name = "wired",
                               .transport = {wire_accept, wire_receive, wire_send, wire_disconnect, wire},
                               .token = PASSWORD PROOF};
}

/* Makes the inspector think that it has not been served for a second, so that no test has to wait. */
static inline void pass_time(WeftManager *manager)
{
    weft_inspector(manager)->served_ns = weft_clock_ns() - 1000000000U;
    weft_inspector(manager)->credit_ns = 0;
}

/* Polls until the game takes and gives no more. */
static inline void wire_say(Wire *wire, WeftManager *manager, const void *bytes, size_t size)
{
    wire->to_game = bytes;
    wire->to_game_size = size;
    wire->from_game_size = 0;
    for (size_t moved = SIZE_MAX, quiet = 0; quiet < 2;) {
        pass_time(manager);
        weft_inspector_poll(manager);
        quiet = moved == wire->from_game_size + size - wire->to_game_size ? quiet + 1 : 0;
        moved = wire->from_game_size + size - wire->to_game_size;
    }
    wire->to_game_size = 0;
}

static inline void wire_attach(Wire *wire, WeftManager *manager)
{
    wire->waiting = true;
    wire_say(wire, manager, PASSWORD, strlen(PASSWORD));
}

#endif
