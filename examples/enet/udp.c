#include "udp.h"

#include <enet/enet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A packet between two guests is relayed. It starts with the number of the guest at the other end. */
enum { DIRECT, RELAYED, CHANNELS };
enum { MOST_GUESTS = 128, NUMBER_TAKEN = 1, CALL_MS = 2000, FAREWELL_MS = 500 };
/* So that a flood takes bounded time and memory. */
enum { MOST_PACKETS_AT_ONCE = 4096, MOST_BYTES = 1 << 18 };

struct Udp {
    ENetHost *enet;
    ENetAddress address;
    uint32_t local, host;
    uint32_t numbers[MOST_GUESTS]; /* of the machine behind each of ENet's peers */
    uint32_t called_at;
};

static ENetPeer *peer_numbered(const Udp *udp, uint32_t number)
{
    for (size_t i = 0; i < udp->enet->peerCount; i++) {
        ENetPeer *peer = &udp->enet->peers[i];
        if (peer->state == ENET_PEER_STATE_CONNECTED && peer->data && udp->numbers[i] == number)
            return peer;
    }
    return NULL;
}

/* The session orders and repeats what it needs to, so ENet does neither. */
static void post(ENetPeer *peer, uint8_t channel, uint32_t other, const void *bytes, size_t size)
{
    size_t header = channel == RELAYED ? sizeof other : 0;
    uint32_t flags = ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket *packet = peer ? enet_packet_create(NULL, header + size, flags) : NULL;
    if (!packet)
        return;
    other = ENET_HOST_TO_NET_32(other);
    memcpy(packet->data, &other, header);
    memcpy(packet->data + header, bytes, size);
    if (enet_peer_send(peer, channel, packet) < 0)
        enet_packet_destroy(packet);
    enet_host_flush(peer->host);
}

void udp_send(uint32_t to, const void *bytes, size_t size, void *user)
{
    Udp *udp = user;
    bool direct = udp->local == udp->host || to == udp->host;
    post(peer_numbered(udp, direct ? to : udp->host), direct ? DIRECT : RELAYED, to, bytes, size);
}

static void admit(Udp *udp, ENetPeer *peer, uint32_t number)
{
    if (number == udp->local || peer_numbered(udp, number)) {
        enet_peer_disconnect(peer, NUMBER_TAKEN);
        return;
    }
    udp->numbers[peer - udp->enet->peers] = number;
    peer->data = udp;
    enet_peer_timeout(peer, 0, 0, 0); /* the defaults */
    /* ENet would drop packets when the round trip varies. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
}

static void deliver(Udp *udp, WeftSession *session, const ENetEvent *event)
{
    uint32_t from = udp->numbers[event->peer - udp->enet->peers], other;
    const uint8_t *bytes = event->packet->data;
    size_t size = event->packet->dataLength;
    if (event->channelID == DIRECT) {
        weft_session_receive(session, from, bytes, size);
    } else if (udp->host != WEFT_SERVER && size >= sizeof other) {
        memcpy(&other, bytes, sizeof other);
        other = ENET_NET_TO_HOST_32(other);
        if (udp->local == udp->host)
            post(peer_numbered(udp, other), RELAYED, from, bytes + sizeof other, size - sizeof other);
        else
            weft_session_receive(session, other, bytes + sizeof other, size - sizeof other);
    }
}

void udp_receive(Udp *udp, WeftSession *session)
{
    bool hosts = udp->local == udp->host;
    if (!hosts && udp->enet->peers->state == ENET_PEER_STATE_DISCONNECTED &&
        enet_time_get() - udp->called_at >= CALL_MS) {
        udp->called_at = enet_time_get();
        if (enet_host_connect(udp->enet, &udp->address, CHANNELS, udp->local))
            enet_peer_timeout(udp->enet->peers, 0, 0, CALL_MS);
    }
    ENetEvent event;
    for (int i = 0; i < MOST_PACKETS_AT_ONCE && enet_host_service(udp->enet, &event, 0) > 0; i++) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            admit(udp, event.peer, hosts ? event.data : udp->host);
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            event.peer->data = NULL;
            if (!hosts && event.data == NUMBER_TAKEN)
                (void)fprintf(stderr, "udp: the number %lu is taken\n", (unsigned long)udp->local);
        } else {
            if (event.peer->data)
                deliver(udp, session, &event);
            enet_packet_destroy(event.packet);
        }
    }
}

void udp_wait(Udp *udp, uint32_t milliseconds)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(udp->enet->socket, &condition, milliseconds);
}

Udp *udp_open(const char *address, uint16_t port, uint32_t local, uint32_t host)
{
    Udp *udp = malloc(sizeof *udp);
    if (!udp || enet_initialize() != 0) {
        (void)fprintf(stderr, "udp: cannot start ENet\n");
        free(udp);
        return NULL;
    }
    *udp = (Udp){.address.port = port, .local = local, .host = host};
    udp->called_at = enet_time_get() - CALL_MS;
    bool found = enet_address_set_host(&udp->address, address) == 0;
    /* A guest of this very machine stays on loopback too. */
    bool loopback = ENET_NET_TO_HOST_32(udp->address.host) >> 24 == 127;
    ENetAddress own = local == host ? udp->address : (ENetAddress){loopback ? udp->address.host : 0, 0};
    udp->enet = found ? enet_host_create(&own, local == host ? MOST_GUESTS : 1, CHANNELS, 0, 0) : NULL;
    if (udp->enet) {
        udp->enet->maximumPacketSize = udp->enet->maximumWaitingData = MOST_BYTES;
        return udp;
    }
    (void)fprintf(stderr, "udp: cannot use %s:%u: %s\n", address, (unsigned)port,
                  found ? "the port is taken, or the address is not this machine's" : "no such address");
    udp_close(udp);
    return NULL;
}

/* ENet drops what arrives together with a disconnection, so that waits for the answer to a ping. */
static void hang_up(ENetHost *enet)
{
    for (size_t i = 0; i < enet->peerCount; i++) {
        enet_peer_ping(&enet->peers[i]);
        enet_peer_disconnect_later(&enet->peers[i], 0);
    }
    ENetEvent event;
    for (uint32_t start = enet_time_get(); enet->connectedPeers && enet_time_get() - start < FAREWELL_MS;) {
        if (enet_host_service(enet, &event, 5) > 0 && event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
    }
}

void udp_close(Udp *udp)
{
    if (!udp)
        return;
    if (udp->enet)
        hang_up(udp->enet);
    enet_host_destroy(udp->enet);
    enet_deinitialize();
    free(udp);
}

uint16_t udp_port(const Udp *udp)
{
    return udp->enet->address.port;
}
