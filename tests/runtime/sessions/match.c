#include "match.h"

Match match;

Notes *notes_of(GameWorld *world)
{
    return &((Machine *)game_world_user(world))->notes;
}

GamePad pad_for(uint32_t player, uint32_t frame)
{
    static const GameStance stances[] = {GAME_STANCE_LOW, GAME_STANCE_LEVEL, GAME_STANCE_HIGH};
    uint64_t seed = (uint64_t)(frame / (2 + player % 4) * PLAYERS + player + 1) * 0x9E3779B97F4A7C15U;
    GamePad pad = {.move = (int8_t)((int)random_below(&seed, 7) - 3)};
    pad.fire = random_below(&seed, 4) == 0;
    pad.stance = stances[random_below(&seed, 3)];
    pad.say[0] = (char)('a' + random_below(&seed, 3));
    return pad;
}

static void send_packet(uint32_t to, const void *bytes, size_t size, void *user)
{
    network_send(&match.network, ((Machine *)user)->number, to, bytes, size);
}

static void note_event(const WeftSessionEvent *event, void *user)
{
    Machine *machine = user;
    machine->events[event->kind]++;
    if (event->kind == WEFT_SESSION_JOINED)
        machine->joined_at[event->player] = event->frame;
    else if (event->kind == WEFT_SESSION_LEFT)
        machine->left_at[event->player] = event->frame;
    else
        (void)snprintf(machine->trouble, sizeof machine->trouble, "%s", event->text);
    if (event->kind == WEFT_SESSION_JOINED && event->player == machine->number)
        machine->first = event->frame;
    if (event->kind == WEFT_SESSION_DESYNC)
        machine->desync_at = event->frame;
}

static void make_world(Machine *machine, const WeftWorldDesc *options)
{
    memset(machine, 0, sizeof *machine);
    WeftWorldDesc desc = probe_desc(&machine->probe);
    desc.threads = options->threads;
    desc.memory = options->memory;
    desc.memory_size = options->memory_size;
    desc.extension = options->extension;
    machine->world = game_world_create(&desc);
    assert_true(machine->world && spawn_ships(machine->world));
}

Machine *machine_prepare(uint32_t number)
{
    make_world(&match.machines[number], &match.world_desc);
    match.machines[number].number = number;
    return &match.machines[number];
}

void machine_connect(Machine *machine)
{
    WeftSessionDesc desc = match.desc;
    desc.local = machine->number;
    desc.send = send_packet;
    desc.on_event = note_event;
    desc.user = machine;
    desc.seed = match.network.now + 1;
    /* Every other one is made by name. */
    machine->session = machine->number % 2 ? weft_peer_create(game_world_manager(machine->world), &desc)
                                           : game_peer_create(machine->world, &desc);
}

Machine *machine_start(uint32_t number)
{
    Machine *machine = machine_prepare(number);
    machine_connect(machine);
    assert_non_null(machine->session);
    return machine;
}

void machine_stop(uint32_t number, bool politely)
{
    Machine *machine = &match.machines[number];
    uint32_t loss = match.network.loss;
    match.network.loss = politely ? loss : 100;
    weft_session_destroy(machine->session);
    match.network.loss = loss;
    game_world_destroy(machine->world);
    assert_int_equal(machine->probe.live_bytes, 0);
    machine->session = NULL;
    machine->world = NULL;
}

void match_end(void)
{
    for (uint32_t number = 0; number < MACHINES; number++) {
        if (match.machines[number].world)
            machine_stop(number, false);
    }
    network_release(&match.network);
}

void match_setup(const Network *network, WeftSessionDesc desc)
{
    memset(&match, 0, sizeof match);
    match.network = *network;
    match.desc = desc;
}

void match_begin(const Network *network, WeftSessionDesc desc)
{
    match_setup(network, desc);
    for (uint32_t number = 0; number < desc.players; number++)
        machine_start(number);
}

void match_run(uint32_t ticks)
{
    for (; ticks; ticks--, match.network.now++) {
        for (Machine *machine = match.machines; machine < match.machines + MACHINES; machine++) {
            if (machine->stalled || (machine->skips && match.network.now % machine->skips == 0))
                continue;
            network_deliver(&match.network, (uint32_t)(machine - match.machines), machine->session);
            if (!machine->session)
                continue;
            uint32_t runs = machine->notes.runs;
            GamePad pad = pad_for(machine->number, weft_session_frame(machine->session) + match.desc.delay);
            weft_session_step(machine->session, match.pad ? match.pad : &pad);
            machine->steps++;
            runs = machine->notes.runs - runs;
            machine->most_runs = runs > machine->most_runs ? runs : machine->most_runs;
        }
    }
}

/* A player's first frames have zeros. */
static void verify_input(const Notes *notes, uint32_t frames)
{
    for (uint32_t player = 0; player < PLAYERS; player++) {
        for (uint32_t frame = 0, stay = 0; frame < frames; frame++) {
            const GamePlayers *players = &notes->frames[frame].players;
            stay = players->present[player] ? stay + 1 : 0;
            GamePad given = stay > match.desc.delay ? pad_for(player, frame) : (GamePad){0};
            const GamePad *used = &players->input[player];
            if (used->move != given.move || used->fire != given.fire || used->stance != given.stance ||
                strcmp(used->say, given.say) != 0)
                fail_msg("frame %lu had another input of player %lu", (unsigned long)frame,
                         (unsigned long)player);
        }
    }
}

void match_verify(uint32_t least_frames)
{
    static Machine alone;
    const Machine *first = match.machines;
    while (!first->session || first->first)
        first++;
    uint32_t frames = weft_session_confirmed(first->session);
    assert_true(frames <= MOST_FRAMES);
    verify_input(&first->notes, frames);
    make_world(&alone, &(WeftWorldDesc){0});
    for (uint32_t frame = 0; frame < frames; frame++) {
        *game_players_get(alone.world) = first->notes.frames[frame].players;
        game_update(alone.world, 1.0F / 60);
    }
    game_world_destroy(alone.world);
    for (Machine *machine = match.machines; machine < match.machines + MACHINES; machine++) {
        if (!machine->session)
            continue;
        uint32_t confirmed = weft_session_confirmed(machine->session);
        if (confirmed < least_frames)
            fail_msg("machine %lu has confirmed %lu frames", (unsigned long)machine->number,
                     (unsigned long)confirmed);
        assert_string_equal(machine->trouble, "");
        assert_true(machine->first < frames);
        for (uint32_t frame = machine->first; frame < confirmed && frame < frames; frame++)
            assert_exactly(machine->notes.frames[frame].hash, alone.notes.frames[frame].hash);
        assert_int_equal(machine->notes.draws, machine->steps);
        assert_true(machine->most_runs <= (match.desc.window ? match.desc.window : 8) + 2);
        assert_true(machine->probe.refusals || !machine->probe.errors);
        assert_valid(game_world_manager(machine->world), machine->probe);
    }
    assert_true(match.network.largest <= 1200);
}
