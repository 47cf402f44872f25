/* Rollback: two peers hear of each other's input late. Each guesses, and replays when a guess was wrong. */
#include "rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 300, WINDOW = 8 }; /* no delay reaches the window */

typedef struct Peer {
    int player;
    int delay; /* in frames, of the other's input */
    GameWorld *world;
    WeftSnapshot *before[WINDOW]; /* the world as each recent frame began */
    uint8_t remote[FRAMES];       /* the other's input, as heard or as guessed */
    int frame;
    int rollbacks;
} Peer;

/* Weft has already printed the cause. */
static void require(bool succeeded)
{
    if (!succeeded)
        exit(EXIT_FAILURE);
}

/* Stands in for a gamepad. */
static uint8_t pressed(int player, int frame)
{
    return (uint8_t)((uint32_t)(frame / 5 * 2 + player) * 2654435761U >> 29);
}

static void simulate(Peer *peer, int frame)
{
    require(game_snapshot_take(peer->world, peer->before[frame % WINDOW]) == WEFT_OK);
    GameInput *input = game_input_get(peer->world);
    input->buttons[peer->player] = pressed(peer->player, frame);
    input->buttons[!peer->player] = peer->remote[frame];
    game_update(peer->world, 1.0f / 60);
}

static void receive(Peer *peer, int frame, uint8_t buttons)
{
    if (peer->remote[frame] == buttons)
        return;
    require(game_snapshot_restore(peer->world, peer->before[frame % WINDOW]) == WEFT_OK);
    for (; frame < peer->frame; frame++) {
        peer->remote[frame] = buttons;
        simulate(peer, frame);
    }
    peer->rollbacks++;
}

static void play(Peer *peer)
{
    peer->world = start_match();
    require(peer->world != NULL);
    for (int i = 0; i < WINDOW; i++)
        peer->before[i] = game_snapshot_create(peer->world);
    for (int now = 0; now < FRAMES + peer->delay; now++) {
        if (now < FRAMES) {
            peer->remote[now] = now ? peer->remote[now - 1] : 0; /* the guess: nothing changes */
            simulate(peer, peer->frame++);
        }
        if (now >= peer->delay)
            receive(peer, now - peer->delay, pressed(!peer->player, now - peer->delay));
    }
}

int main(void)
{
    Peer peers[2] = {{.player = 0, .delay = 3}, {.player = 1, .delay = 6}};
    for (Peer *peer = peers; peer < peers + 2; peer++) {
        play(peer);
        printf("peer %d rolled back %d times, and ends at %016" PRIx64 "\n", peer->player, peer->rollbacks,
               game_world_hash(peer->world));
    }

    /* What a desync looks like. */
    game_pilot_get(peers[1].world, game_ship_first(peers[1].world))->hits++;
    WeftDifference difference;
    if (game_world_diff(peers[0].world, peers[1].world, &difference))
        printf("desync: %s\n", difference.text);

    for (Peer *peer = peers; peer < peers + 2; peer++) {
        for (int i = 0; i < WINDOW; i++)
            game_snapshot_destroy(peer->before[i]);
        game_world_destroy(peer->world);
    }
    return 0;
}
