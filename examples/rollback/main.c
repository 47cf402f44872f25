/* Rollback: two peers play one game. They hear of each other's input late, and their sessions hide that. */
#include "rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { TICKS = 300, LATENCY = 5, MOST_PACKETS = 8, PACKET_SIZE = 1200 };

/* Stands in for a socket: the packets that reach a peer in one tick. */
typedef struct Mail {
    unsigned char bytes[MOST_PACKETS][PACKET_SIZE];
    size_t sizes[MOST_PACKETS];
    size_t count;
} Mail;

static Mail mail[2][LATENCY + 1];
static uint32_t tick;

static void send_packet(uint32_t to, const void *bytes, size_t size, void *user)
{
    (void)user;
    Mail *later = &mail[to][(tick + LATENCY) % (LATENCY + 1)];
    if (later->count < MOST_PACKETS) {
        memcpy(later->bytes[later->count], bytes, size);
        later->sizes[later->count++] = size;
    }
}

static void print_event(const WeftSessionEvent *event, void *user)
{
    (void)user;
    printf("%s\n", event->text);
}

/* Stands in for a gamepad. */
static GamePad read_pad(uint32_t player)
{
    uint32_t bits = (tick / 5 * 2 + player) * 2654435761U >> 29;
    return (GamePad){.move = (int8_t)((int)(bits % 3) - 1), .fire = bits >= 4};
}

int main(void)
{
    GameWorld *worlds[2];
    WeftSession *sessions[2];
    for (uint32_t player = 0; player < 2; player++) {
        GameWorld *world = worlds[player] = start_match();
        if (!world)
            return 1;
        WeftSessionDesc desc = {
            .players = 2, .local = player, .delay = 2, .send = send_packet, .on_event = print_event};
        WeftSession *session = game_peer_create(world, &desc);
        if (!session)
            return 1;
        sessions[player] = session;
    }

    for (tick = 0; tick < TICKS; tick++) {
        for (uint32_t player = 0; player < 2; player++) {
            WeftSession *session = sessions[player];
            Mail *due = &mail[player][tick % (LATENCY + 1)];
            for (size_t i = 0; i < due->count; i++)
                weft_session_receive(session, !player, due->bytes[i], due->sizes[i]);
            GamePad pad = read_pad(player);
            weft_session_step(session, &pad);
            due->count = 0;
        }
    }

    for (uint32_t player = 0; player < 2; player++) {
        printf("peer %" PRIu32 " has confirmed %" PRIu32 " frames, after %lu rollbacks\n", player,
               weft_session_confirmed(sessions[player]),
               (unsigned long)weft_session_stats(sessions[player]).rollbacks);
        weft_session_destroy(sessions[player]);
        game_world_destroy(worlds[player]);
    }
    return 0;
}
