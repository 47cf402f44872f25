/* Moving messages, and keeping the work within a share of the game's time. Nothing here waits. */
#include "inspector/state.h"

enum {
    PROTOCOL = 2,
    HALF_TOKEN = WEFT_INSPECTOR_TOKEN_LENGTH / 2,
    LONGEST_REQUEST = 2 << 20,
    /* It works for one part in so many of the time that the game has had. */
    SHARE = 32,
    SHARE_FOR_A_NEW_SEARCH = 16,
    SHARE_WHEN_PAUSED_OR_RECORDING = 2,
};

#define MS ((int64_t)1000000)
#define LOOK_EVERY_NS (20 * MS) /* for a peer */
#define SERVE_EVERY_NS (MS / 2)
#define PROOF_WITHIN_NS (1000 * MS)
#define SAVED_CREDIT_NS (MS / 2)
#define MOST_CREDIT_NS (16 * MS)
#define MOST_DEBT_NS (5 * MS)

void weft_connection_close(WeftInspector *inspector)
{
    if (inspector->peer != WEFT_PEER_NONE)
        inspector->transport.disconnect(inspector->transport.user);
    inspector->peer = WEFT_PEER_NONE;
    inspector->sent = 0;
    weft_out_free(&inspector->request);
    weft_out_free(&inspector->answer);
    weft_inspector_reset(inspector);
}

void weft_connection_lose(WeftInspector *inspector)
{
    weft_faults_catch(inspector);
    weft_travel_return(inspector);
    weft_faults_release(inspector);
    weft_connection_close(inspector);
}

/* Returns false, for the caller to pass on. */
static bool drop_peer(WeftInspector *inspector)
{
    weft_connection_lose(inspector);
    return false;
}

/* True once the request has at least that many bytes. */
static bool receive(WeftInspector *inspector, size_t size)
{
    WeftOut *request = &inspector->request;
    size_t had = request->size;
    if (had >= size)
        return true;
    unsigned char *room = weft_out_room(request, size - had);
    ptrdiff_t got = room ? inspector->transport.receive(room, size - had, inspector->transport.user) : -1;
    if (got < 0)
        return drop_peer(inspector);
    weft_out_cut(request, had + (size_t)got);
    return request->size == size;
}

/* True once all of the answer has gone. */
static bool send_answer(WeftInspector *inspector)
{
    WeftOut *answer = &inspector->answer;
    if (answer->failed)
        return drop_peer(inspector);
    if (answer->size) {
        ptrdiff_t sent = inspector->transport.send(answer->bytes + inspector->sent,
                                                   answer->size - inspector->sent, inspector->transport.user);
        if (sent < 0)
            return drop_peer(inspector);
        inspector->sent += (size_t)sent;
    }
    if (inspector->sent < answer->size)
        return false;
    answer->size = inspector->sent = 0;
    return true;
}

/* The peer shows the token's first half, and the game the second. The time taken tells nothing of either. */
static void greet(WeftInspector *inspector, uint64_t now)
{
    if (!receive(inspector, HALF_TOKEN)) {
        if (now - inspector->peer_since_ns > PROOF_WITHIN_NS)
            drop_peer(inspector);
        return;
    }
    unsigned difference = 0;
    for (size_t i = 0; i < HALF_TOKEN; i++)
        difference |= (unsigned)(inspector->request.bytes[i] ^ (unsigned char)inspector->token[i]);
    if (difference) {
        drop_peer(inspector);
        return;
    }
    inspector->peer = WEFT_PEER_ATTACHED;
    inspector->request.size = 0;
    weft_out_bytes(&inspector->answer, inspector->token + HALF_TOKEN, HALF_TOKEN);
    weft_out_number(&inspector->answer, PROTOCOL, 4);
}

/* False if no whole request is waiting, or the last answer has not gone. */
static bool answer_next(WeftInspector *inspector)
{
    if (!send_answer(inspector) || !receive(inspector, 4))
        return false;
    uint64_t size = weft_little_get(inspector->request.bytes, 4);
    if (size > LONGEST_REQUEST)
        return drop_peer(inspector);
    if (!receive(inspector, 4 + (size_t)size))
        return false;
    WeftOut *answer = &inspector->answer;
    weft_out_number(answer, 0, 4);
    if (!answer->failed)
        weft_request_answer(inspector, &(WeftIn){inspector->request.bytes + 4, (size_t)size, false}, answer);
    weft_out_patch(answer, 0, answer->size - 4);
    inspector->request.size = 0;
    return send_answer(inspector);
}

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static void work(WeftInspector *inspector, uint64_t now)
{
    int64_t share = inspector->paused || inspector->recording.on ? SHARE_WHEN_PAUSED_OR_RECORDING
                    : weft_searches_awaited(inspector)           ? SHARE_FOR_A_NEW_SEARCH
                                                                 : SHARE;
    int64_t credit = lesser(inspector->credit_ns, SAVED_CREDIT_NS) +
                     lesser((int64_t)(now - inspector->served_ns) / share, MOST_CREDIT_NS);
    inspector->credit_ns = credit;
    inspector->served_ns = now;
    if (credit <= 0)
        return;
    uint64_t deadline = now + (uint64_t)credit;
    while (answer_next(inspector) && weft_clock_ns() < deadline) {
    }
    weft_searches_work(inspector, deadline);
    inspector->served_ns = weft_clock_ns();
    inspector->credit_ns = -lesser((int64_t)(inspector->served_ns - now) - credit, MOST_DEBT_NS);
}

void weft_connection_serve(WeftInspector *inspector)
{
    uint64_t now = weft_clock_ns();
    bool attached = inspector->peer == WEFT_PEER_ATTACHED;
    /* A detach hook that a seek has called may come here. */
    if (now - inspector->served_ns < (uint64_t)(attached ? SERVE_EVERY_NS : LOOK_EVERY_NS) ||
        inspector->games_on_error)
        return;
    if (inspector->peer == WEFT_PEER_NONE && inspector->transport.accept(inspector->transport.user)) {
        inspector->peer = WEFT_PEER_UNPROVEN;
        inspector->peer_since_ns = now;
        inspector->credit_ns = 0;
    }
    if (inspector->peer == WEFT_PEER_UNPROVEN)
        greet(inspector, now);
    if (inspector->peer == WEFT_PEER_ATTACHED)
        work(inspector, now);
    else
        inspector->served_ns = now;
}
