/* A server and a client play, while the input changes their packets and gives them good checks again. Its
 * first byte says whose. A second client is left alone, and must not notice. */
#include "fuzzing.h"
#include "modules/sessions/session.h"
#include "network.h"
#include "rules.h"

enum { MACHINES = 3, TICKS = 50, HIDDEN = 9 };

static Network network;
static WeftSession *sessions[MACHINES];
static Notes notes[MACHINES];
static uint32_t numbers[MACHINES] = {0, 1, WEFT_SERVER};
static uint32_t liar;
static PacketEdits edits;

Notes *notes_of(GameWorld *world)
{
    return game_world_user(world);
}

static void send_edited(uint32_t to, const void *bytes, size_t size, void *user)
{
    uint32_t from = *(uint32_t *)user;
    unsigned char packet[512];
    memcpy(packet, bytes, size);
    if (from == liar && to != 1 && packet[WEFT_PACKET_CHECK_BYTES] != WEFT_PACKET_HELLO &&
        edit_packet(&edits, packet, &size)) {
        const WeftConnection *link = sessions[(uint32_t *)user - numbers]->connections;
        weft_packet_seal(packet, size, link->token, link->their_token);
    }
    network_send(&network, from, to, packet, size);
}

static void play(GameWorld *server, GameWorld *client, uint32_t tick)
{
    WeftEntity hero = entity_numbered(server, 1);
    game_entity_destroy(server, entity_numbered(server, 100 + tick - 5));
    WeftEntity crate = spawn_crate(server, 100 + tick, (float)tick);
    game_velocity_set(server, crate, (GameVelocity){0.5F});
    game_label_set(server, crate, (GameLabel){tick, "crate", GAME_STANCE_HIGH});
    game_target_set(server, hero, (GameTarget){crate});
    game_follows_link(server, crate, hero);
    game_knows_set(server, hero, crate, (GameKnows){tick});
    game_bag_push(server, hero, crate);
    for (uint32_t i = 0; i < (tick == 20 ? 300 : 1); i++)
        game_path_push(server, hero, i * 2654435761U);
    *game_score_get(server) = (GameScore){tick, crate};
    game_chat_emit(server, (GameChat){tick + 1, hero, "hello"});
    game_buy_emit(client, (GameBuy){.serial = tick + 1, .item = entity_numbered(client, 1), .text = "abc"});
}

static void check_machine(GameWorld *world, const Notes *seen)
{
    REQUIRE(weft_world_validate(game_world_manager(world)) && !seen->invalid);
    GAME_EACH (world, Label, it)
        REQUIRE(!it.label->text[7] &&
                (it.label->stance == GAME_STANCE_HIGH || it.label->stance + 1 == 0 || !it.label->stance));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    GameWorld *worlds[MACHINES];
    network = (Network){.seed = 1};
    liar = data[0] % 2 ? WEFT_SERVER : 0;
    edits = (PacketEdits){data + 1, size - 1, 3, 0};
    memset(notes, 0, sizeof notes);
    for (uint32_t i = 0; i < MACHINES; i++) {
        WeftWorldDesc world_desc = desc;
        world_desc.user = &notes[i];
        worlds[i] = game_world_create(&world_desc);
        WeftSessionDesc options = {
            .local = i % 2, .packet_size = 512, .seed = i + 1, .send = send_edited, .user = &numbers[i]};
        sessions[i] =
            i == 2 ? game_server_create(worlds[i], &options) : game_client_create(worlds[i], &options);
    }
    GameWorld *server = worlds[2];
    WeftEntity hidden = spawn_crate(server, HIDDEN, 5000);
    spawn_hero(server, 1, 0);
    WeftEntity bystander = spawn_hero(server, 2, 1);
    weft_session_set_view(sessions[2], 0, (double[]){0, 0}, 1000);
    for (uint32_t steps = 0; network.now < TICKS; network.now++) {
        play(server, worlds[0], (uint32_t)network.now);
        GamePad pads[MACHINES] = {{.move = (int8_t)(network.now % 4), .aim = entity_numbered(worlds[0], 2)},
                                  {.serial = steps + 1}};
        for (uint32_t i = 0; i < MACHINES; i++) {
            network_deliver(&network, numbers[i], sessions[i]);
            steps += weft_session_step(sessions[i], &pads[i]) && i == 1;
        }
        REQUIRE(notes[2].aim[0] != hidden && notes[2].bought[0] != hidden);
        game_position_smooth(worlds[0], entity_numbered(worlds[0], 1), 0.5F);
    }
    REQUIRE(notes[2].inputs[1].last > TICKS / 2 && !notes[2].inputs[1].faults && !notes[2].buys[1].last);
    REQUIRE(notes[1].chats.last > TICKS - 10 && !game_footsteps_get(server, bystander)->count);
    for (uint32_t i = 0; i < MACHINES; i++) {
        check_machine(worlds[i], &notes[i]);
        weft_session_destroy(sessions[i]);
        game_world_destroy(worlds[i]);
    }
    network_release(&network);
    return 0;
}
