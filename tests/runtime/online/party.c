#include "party.h"

Machine machines[SERVER + 1];
Network network;

GAME_SYSTEM(Hold, it)
{
    it.hand->item = it.players->input[it.owner->player].held;
}

static uint32_t number_of(const Machine *machine)
{
    return machine == &machines[SERVER] ? WEFT_SERVER : (uint32_t)(machine - machines);
}

static void send_packet(uint32_t to, const void *bytes, size_t size, void *user)
{
    network_send(&network, number_of(user), to, bytes, size);
}

static void note_event(const WeftSessionEvent *event, void *user)
{
    Machine *machine = user;
    machine->joins += event->kind == WEFT_SESSION_JOINED;
    if (event->kind == WEFT_SESSION_REFUSED)
        (void)snprintf(machine->refusal, sizeof machine->refusal, "%s", event->text);
}

void party_begin(bool is_bad)
{
    memset(machines, 0, sizeof machines);
    network = (Network){.seed = 1, .delay = 4, .jitter = is_bad ? 5 : 0, .loss = is_bad ? 25 : 0};
}

Machine *machine_prepare(uint32_t number, WeftExtension *extension)
{
    Machine *machine = memset(&machines[number], 0, sizeof *machine);
    WeftWorldDesc desc = probe_desc(&machine->probe);
    desc.extension = extension;
    machine->world = game_world_create(&desc);
    assert_non_null(machine->world);
    machine->manager = game_world_manager(machine->world);
    weft_extension_destroy(extension);
    return machine;
}

void machine_load(const Machine *machine, const char *path)
{
    assert_int_equal(weft_tables_load(machine->manager, path), WEFT_OK);
}

void machine_connect(Machine *machine)
{
    bool is_server = number_of(machine) == WEFT_SERVER;
    WeftSessionDesc desc = {.local = is_server ? 0 : number_of(machine),
                            .send = send_packet,
                            .on_event = note_event,
                            .user = machine,
                            .seed = network.now + 1};
    machine->session = (is_server ? game_server_create : game_client_create)(machine->world, &desc);
    assert_non_null(machine->session);
}

Machine *machine_start(uint32_t number, WeftExtension *extension)
{
    Machine *machine = machine_prepare(number, extension);
    machine_load(machine, "items.scene");
    machine_connect(machine);
    return machine;
}

void machine_stop(Machine *machine)
{
    if (!machine->world)
        return;
    if (machine->probe.errors)
        fail_msg("%s", machine->probe.message);
    assert_valid(machine->manager, machine->probe);
    weft_session_destroy(machine->session);
    game_world_destroy(machine->world);
    assert_int_equal(machine->probe.live_bytes, 0);
    machine->session = NULL;
    machine->world = NULL;
}

void party_run(uint32_t ticks)
{
    for (; ticks; ticks--, network.now++) {
        for (Machine *machine = machines; machine <= &machines[SERVER]; machine++) {
            network_deliver(&network, number_of(machine), machine->session);
            if (machine->session)
                weft_session_step(machine->session, number_of(machine) == WEFT_SERVER ? NULL : &machine->pad);
        }
    }
}

void party_end(void)
{
    for (Machine *machine = machines; machine <= &machines[SERVER]; machine++)
        machine_stop(machine);
    network_release(&network);
}

WeftEntity hero_of(const Machine *machine, uint32_t player)
{
    GAME_EACH (machine->world, Hero, it) {
        if (it.owner->player == player)
            return it.entity;
    }
    return WEFT_NO_ENTITY;
}

WeftEntity spawn_hero(uint8_t player)
{
    GameHero hero = game_hero_default();
    hero.owner.player = player;
    return game_hero_spawn(machines[SERVER].world, &hero);
}
