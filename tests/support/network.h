/* A simulated network, which follows from its seed. It needs nothing of cmocka, so benchmarks use it too. */
#ifndef WEFT_TESTS_NETWORK_H
#define WEFT_TESTS_NETWORK_H

#include <stdlib.h>
#include <string.h>
#include <weft/session.h>

enum { NETWORK_MACHINES = 96 };

typedef struct Datagram {
    struct Datagram *next;
    uint64_t due;
    uint32_t from;
    size_t size;
    unsigned char bytes[];
} Datagram;

/* Start it zeroed, and set any of the first members at any time. Times are in ticks, and shares in percent.
 */
typedef struct Network {
    uint64_t seed;
    uint32_t delay;  /* one way. A packet that is sent in a tick comes in the next at the soonest. */
    uint32_t jitter; /* up to this much more, which reorders */
    uint32_t loss;
    uint32_t repeats;
    uint32_t damage;                              /* a bit is flipped, in a copy that comes besides */
    bool cut[NETWORK_MACHINES][NETWORK_MACHINES]; /* by sender and receiver */

    uint64_t now;
    size_t largest;
    Datagram *waiting[NETWORK_MACHINES]; /* by receiver, the soonest first */
} Network;

/* A machine's place in the arrays. */
static inline uint32_t network_index(uint32_t number)
{
    return number == WEFT_SERVER ? NETWORK_MACHINES - 1 : number;
}

static inline uint32_t network_random(Network *network, size_t bound)
{
    network->seed = network->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((network->seed >> 32) * bound >> 32);
}

static inline Datagram *network_queue(Network *network, uint32_t from, uint32_t to, const void *bytes,
                                      size_t size)
{
    Datagram *packet = malloc(sizeof *packet + size);
    if (!packet)
        abort();
    packet->due =
        network->now + (network->delay ? network->delay : 1) + network_random(network, network->jitter + 1);
    packet->from = from;
    packet->size = size;
    memcpy(packet->bytes, bytes, size);
    Datagram **link = &network->waiting[network_index(to)];
    while (*link && (*link)->due <= packet->due)
        link = &(*link)->next;
    packet->next = *link;
    return *link = packet;
}

/* For a session's `send`. */
static inline void network_send(Network *network, uint32_t from, uint32_t to, const void *bytes, size_t size)
{
    network->largest = size > network->largest ? size : network->largest;
    if (network_index(to) >= NETWORK_MACHINES || network->cut[network_index(from)][network_index(to)] ||
        network_random(network, 100) < network->loss)
        return;
    network_queue(network, from, to, bytes, size);
    if (network_random(network, 100) < network->repeats)
        network_queue(network, from, to, bytes, size);
    if (network_random(network, 100) < network->damage) {
        Datagram *copy = network_queue(network, from, to, bytes, size);
        uint32_t bit = network_random(network, size * 8);
        copy->bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
}

/* Gives the machine's session what is due. With NULL, that is lost. */
static inline void network_deliver(Network *network, uint32_t to, WeftSession *session)
{
    to = network_index(to);
    for (Datagram *packet; (packet = network->waiting[to]) != NULL && packet->due <= network->now;
         free(packet)) {
        network->waiting[to] = packet->next;
        if (session)
            weft_session_receive(session, packet->from, packet->bytes, packet->size);
    }
}

static inline void network_release(Network *network)
{
    network->now = UINT64_MAX;
    for (uint32_t to = 0; to < NETWORK_MACHINES; to++)
        network_deliver(network, to, NULL);
}

#endif
