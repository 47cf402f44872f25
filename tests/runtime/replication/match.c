#include "match.h"

Match match;
GameWorld *server;

Notes *notes_of(GameWorld *world)
{
    return &((Machine *)game_world_user(world))->notes;
}

static void send_packet(uint32_t to, const void *bytes, size_t size, void *user)
{
    uint32_t from = ((Machine *)user)->number;
    Machine *receiver = &match.machines[to == WEFT_SERVER ? SERVER : to];
    receiver->bytes += size;
    for (size_t i = 0; i < size; i++)
        receiver->digest = receiver->digest * 1099511628211U + ((const unsigned char *)bytes)[i] + 1;
    network_send(&match.network, from, to, bytes, size);
}

static void note_event(const WeftSessionEvent *event, void *user)
{
    ((Machine *)user)->events[event->kind]++;
}

static bool hides_cloaked(uint32_t player, WeftEntity entity, void *user)
{
    (void)user;
    return game_cloaked_has(server, entity) &&
           game_owner_get_or(server, entity, (GameOwner){PLAYERS}).player != player;
}

Machine *machine_start(uint32_t number)
{
    Machine *machine = memset(&match.machines[number], 0, sizeof *machine);
    WeftWorldDesc world_desc = probe_desc(&machine->probe);
    machine->number = machine->notes.local = number == SERVER ? WEFT_SERVER : number;
    machine->world = game_world_create(&world_desc);
    WeftSessionDesc desc = match.desc;
    desc.local = number == SERVER ? 0 : number;
    desc.send = send_packet;
    desc.on_event = note_event;
    desc.hides = hides_cloaked;
    desc.user = machine;
    desc.seed = match.network.now + number + 1;
    /* Every other client is made by name. */
    machine->session = number == SERVER ? game_server_create(machine->world, &desc)
                       : number % 2     ? weft_client_create(game_world_manager(machine->world), &desc)
                                        : game_client_create(machine->world, &desc);
    assert_non_null(machine->session);
    return machine;
}

void machine_stop(uint32_t number)
{
    Machine *machine = &match.machines[number];
    if (!machine->world)
        return;
    if (machine->probe.errors)
        fail_msg("machine %u: %s", (unsigned)number, machine->probe.message);
    assert_valid(game_world_manager(machine->world), machine->probe);
    assert_int_equal(machine->notes.invalid, 0);
    weft_session_destroy(machine->session);
    game_world_destroy(machine->world);
    assert_int_equal(machine->probe.live_bytes, 0);
    machine->session = NULL;
    machine->world = NULL;
}

void match_begin(const Network *network, WeftSessionDesc desc, uint32_t clients)
{
    memset(&match, 0, sizeof match);
    match.network = *network;
    match.desc = desc;
    server = machine_start(SERVER)->world;
    for (uint32_t player = 0; player < clients; player++)
        machine_start(player);
}

static void machine_step(Machine *machine)
{
    GamePad pad = machine->pad;
    pad.serial = machine->numbered ? machine->steps + 1 : 0;
    machine->steps += weft_session_step(machine->session, machine->number == WEFT_SERVER ? NULL : &pad);
}

void match_run(uint32_t ticks)
{
    for (; ticks; ticks--, match.network.now++) {
        for (uint32_t number = 0; number <= SERVER; number++) {
            Machine *machine = &match.machines[number];
            network_deliver(&match.network, number == SERVER ? WEFT_SERVER : number, machine->session);
            bool drifts = machine->drift && match.network.now % (uint64_t)abs(machine->drift) == 0;
            for (int steps = !drifts ? 1 : machine->drift > 0 ? 2 : 0; machine->session && steps; steps--)
                machine_step(machine);
        }
    }
}

void match_end(void)
{
    assert_in_range(match.network.largest, 0, match.desc.packet_size ? match.desc.packet_size : 1200);
    for (uint32_t number = 0; number <= SERVER; number++)
        machine_stop(number);
    network_release(&match.network);
}

void set_view(uint32_t player, double x, double radius)
{
    assert_true(weft_session_set_view(match.machines[SERVER].session, player, (double[]){x, 0}, radius));
}

WeftEntity seen_by(uint32_t player, uint32_t number)
{
    return entity_numbered(client(player), number);
}
