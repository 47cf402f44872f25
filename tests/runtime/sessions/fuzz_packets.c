/* Two peers and a joiner play, while the input changes their packets and gives them good checks again. */
#include "fuzzing.h"
#include "modules/sessions/session.h"
#include "network.h"
#include "rules.h"

enum { MACHINES = 3, TICKS = 70 };

static Network network;
static WeftSession *sessions[MACHINES];
static uint32_t numbers[MACHINES] = {0, 1, 2};
static PacketEdits edits;

Notes *notes_of(GameWorld *world)
{
    for (size_t i = 0; i < PLAYERS; i++) {
        const GamePad *pad = &game_players_peek(world)->input[i];
        REQUIRE(!pad->say[3] && !pad->item &&
                (pad->stance == GAME_STANCE_HIGH || pad->stance + 1 == 0 || !pad->stance));
    }
    return NULL;
}

static void send_edited(uint32_t to, const void *bytes, size_t size, void *user)
{
    uint32_t from = *(uint32_t *)user;
    unsigned char packet[1200];
    memcpy(packet, bytes, size);
    if (to < MACHINES && edit_packet(&edits, packet, &size)) {
        const WeftConnection *link = &sessions[from]->connections[to];
        bool is_hello = packet[WEFT_PACKET_CHECK_BYTES] == WEFT_PACKET_HELLO;
        weft_packet_seal(packet, size, is_hello ? 0 : link->token, is_hello ? 0 : link->their_token);
    }
    network_send(&network, from, to, packet, size);
}

static void ignore_event(const WeftSessionEvent *event, void *user)
{
    (void)user;
    REQUIRE(strlen(event->text) > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GameWorld *worlds[MACHINES];
    network = (Network){.seed = 1, .jitter = 1};
    edits = (PacketEdits){data, size, 255, 0};
    for (uint32_t i = 0; i < MACHINES; i++) {
        worlds[i] = game_world_create(&desc);
        REQUIRE(spawn_ships(worlds[i]));
        sessions[i] = game_peer_create(worlds[i], &(WeftSessionDesc){.players = 2,
                                                                     .local = i,
                                                                     .window = 3,
                                                                     .hash_interval = 8,
                                                                     .timeout = 12,
                                                                     .max_save_size = 1 << 16,
                                                                     .seed = 1,
                                                                     .send = send_edited,
                                                                     .on_event = ignore_event,
                                                                     .user = &numbers[i]});
    }
    for (; network.now < TICKS; network.now++) {
        for (uint32_t i = 0; i < MACHINES; i++) {
            network_deliver(&network, i, sessions[i]);
            weft_session_step(sessions[i],
                              &(GamePad){.move = (int8_t)(network.now / 4), .fire = network.now % 8 == i});
            REQUIRE(weft_session_confirmed(sessions[i]) <= weft_session_frame(sessions[i]));
        }
    }
    for (uint32_t i = 0; i < MACHINES; i++) {
        REQUIRE(weft_world_validate(game_world_manager(worlds[i])));
        weft_session_destroy(sessions[i]);
        game_world_destroy(worlds[i]);
    }
    network_release(&network);
    return 0;
}
