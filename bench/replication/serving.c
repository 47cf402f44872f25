/* A server's tick for 64 clients, each of which sees about 1,000 people of a town. A tenth of the town walks.
 * The walking and the clients' own work are not timed, and nor is finding what is near for the other encoder.
 */
#include "replication/suite.h"

enum { SEEN = 1000, MOST_SEEN = 2 * SEEN, WARMING_TICKS = 48, TAPE_TICKS = 48, NUMBER_BITS = 20 };

typedef struct View {
    double centre[2];
    double turned;
    WeftEntity entities[MOST_SEEN];
    size_t count;
} View;

typedef struct Town {
    GameWorld *world;
    void *scene;
    float radius;
    uint32_t clients;
    bool roams; /* the views move, as players walk */
    View views[MOST_CLIENTS];

    Host *host;
    struct Town *twin;
    Datagram *tape[TAPE_TICKS];

    Network network;
    History histories[MOST_CLIENTS];
    uint64_t newest[MOST_CLIENTS];
    unsigned char packet[1 << 17];
} Town;

/* A smaller town than the row's has fewer clients, who see less. */
static Town *open_town(BenchTrial *trial, const WeftWorldDesc *desc)
{
    Town *town = trial->state = zeroed_array(1, sizeof *town);
    town->world = game_world_create(desc);
    bench_require(town->world != NULL, "a world");
    town->scene = town_scene.open(town->world, trial->size);
    town->clients = trial->size < 10 * SEEN ? 4 : MOST_CLIENTS;
    town->radius = crowd_side(trial->size < 10 * SEEN ? trial->size / 10 : SEEN) / sqrtf(3.14159265F);
    for (uint32_t client = 0; client < town->clients; client++) {
        for (size_t axis = 0; axis < 2; axis++)
            town->views[client].centre[axis] =
                random_between(&trial->random, town->radius, crowd_side(trial->size) - town->radius);
    }
    town->roams = trial->setting == ROAMING;
    trial->units = town->clients;
    return town;
}

static void set_view(Town *town, uint32_t client)
{
    bench_require(
        weft_session_set_view(town->host->session, client, town->views[client].centre, town->radius),
        "a view");
}

/* A view that roams goes round a circle of 20 metres, at a walker's pace. */
static void advance_town(Town *town)
{
    town_scene.advance(town->scene, town->world);
    for (uint32_t client = 0; town->roams && client < town->clients; client++) {
        View *view = &town->views[client];
        double stride = 1.5 * BENCH_DT;
        view->turned += stride / 20;
        view->centre[0] += stride * cos(client + view->turned);
        view->centre[1] += stride * sin(client + view->turned);
        if (town->host)
            set_view(town, client);
    }
}

static void look_around(Town *town)
{
    WeftManager *manager = game_world_manager(town->world);
    WeftIndexId near = weft_index_find(manager, "Near");
    bench_require(weft_index_refresh(manager, near), "an index");
    for (View *view = town->views; view < town->views + town->clients; view++) {
        view->count = weft_index_near(manager, near, view->centre, town->radius, view->entities, MOST_SEEN);
        bench_require(view->count <= MOST_SEEN, "an even town");
        sort_by_slot(view->entities, view->count);
    }
}

static uint64_t count_seen(BenchTrial *trial)
{
    Town *town = trial->state;
    look_around(town);
    uint64_t seen = 0;
    for (uint32_t client = 0; client < town->clients; client++)
        seen += town->views[client].count;
    return seen;
}

static void warm(BenchTrial *trial, const BenchContender *contender)
{
    for (int tick = 0; tick < WARMING_TICKS; tick++) {
        contender->prepare(trial);
        contender->step(trial);
    }
}

/* ---- Weft. Real clients have machines of their own, and here they would empty the server's caches on every
 * tick. So they play with a twin of the server, some ticks ahead, and the one that is timed is given their
 * packets. */

static Town *open_served_town(BenchTrial *trial, const WeftWorldDesc *desc)
{
    Town *town = open_town(trial, desc);
    town->host = host_create(town->world, AMPLE_BYTES);
    for (uint32_t client = 0; client < town->clients; client++)
        set_view(town, client);
    return town;
}

static void add_clients(Town *town)
{
    for (uint32_t client = 0; client < town->clients; client++)
        host_add_client(town->host);
}

/* Unless `tape` is NULL, it gets the packets that the server is given on each tick. */
static void play_town(Town *town, size_t ticks, Datagram **tape)
{
    Network *network = &town->host->network;
    for (size_t tick = 0; tick < ticks; tick++) {
        host_step_clients(town->host);
        advance_town(town);
        Datagram **end = tape ? &tape[tick] : NULL;
        for (Datagram *packet = network->waiting[SERVER_MACHINE];
             end && packet && packet->due <= network->now; packet = packet->next) {
            *end =
                memcpy(bench_array(1, sizeof *packet + packet->size), packet, sizeof *packet + packet->size);
            end = &(*end)->next;
            *end = NULL;
        }
        host_step_server(town->host);
    }
}

static void open_weft(BenchTrial *trial)
{
    Town *twin = open_served_town(trial, NULL);
    add_clients(twin);
    trial->random = 0;
    open_served_town(trial, NULL)->twin = twin;
    warm(trial, &weft_serving);
}

static void prepare_weft(BenchTrial *trial)
{
    Town *town = trial->state;
    Network *network = &town->host->network;
    if (network->now == town->twin->host->network.now) {
        bench_require(weft_session_stats(town->host->session).bytes_sent ==
                          weft_session_stats(town->twin->host->session).bytes_sent,
                      "the server to send what its twin does");
        play_town(town->twin, TAPE_TICKS, town->tape);
    }
    Datagram **packets = &town->tape[(network->now++ - 1) % TAPE_TICKS];
    network->waiting[SERVER_MACHINE] = *packets;
    *packets = NULL;
    for (uint32_t client = 0; client < town->clients; client++)
        network_deliver(network, client, NULL);
    advance_town(town);
}

static void step_weft(BenchTrial *trial)
{
    host_step_server(((Town *)trial->state)->host);
}

static void require_views(Town *town)
{
    host_run(town->host, WARMING_TICKS);
    town->radius -= 0.05F; /* the index may round differently at the edge */
    look_around(town);
    for (uint32_t client = 0; client < town->clients; client++)
        host_require_copies(town->host, client, &town_scene, town->views[client].entities,
                            town->views[client].count);
}

static uint64_t check_weft(BenchTrial *trial)
{
    Town *town = trial->state;
    uint64_t seen = count_seen(trial);
    require_views(town->twin ? town->twin : town);
    return seen;
}

static void close_weft(BenchTrial *trial)
{
    for (Town *town = trial->state, *twin; town; town = twin) {
        twin = town->twin;
        for (size_t tick = 0; tick < TAPE_TICKS; tick++) {
            town->network.waiting[0] = town->tape[tick];
            network_release(&town->network);
        }
        town_scene.close(town->scene);
        host_destroy(town->host);
        free(town);
    }
    trial->bytes = 0;
}

/* The figure is what the clients add to the server's memory, for each. */
static void open_memory(BenchTrial *trial)
{
    static BenchTrial counter;
    Town *town =
        open_served_town(trial, &(WeftWorldDesc){.allocator = {bench_allocate, bench_release, &counter}});
    play_town(town, 1, NULL);
    size_t before = counter.bytes;
    add_clients(town);
    play_town(town, WARMING_TICKS, NULL);
    trial->bytes = (counter.bytes - before) / town->clients;
}

/* ---- In the style of Quake 3 */

static void open_quake(BenchTrial *trial)
{
    open_town(trial, NULL)->network = (Network){.delay = ONE_WAY_TICKS, .loss = LOSS_PERCENT};
    warm(trial, &quake_serving);
}

static void prepare_quake(BenchTrial *trial)
{
    Town *town = trial->state;
    histories_acknowledge(town->newest, town->clients, &town->network);
    town->network.now++;
    advance_town(town);
    look_around(town);
}

static void step_quake(BenchTrial *trial)
{
    Town *town = trial->state;
    Network *network = &town->network;
    histories_hear(town->histories, network);
    memcpy(town->packet, &network->now, PEER_HEADER_BYTES);
    for (uint32_t client = 0; client < town->clients; client++) {
        History *history = &town->histories[client];
        const View *view = &town->views[client];
        const State *base =
            history_add(history, network, &town_scene, town->world, view->entities, view->count);
        size_t size = quake_encode(&town_scene, &history->states[network->now % KEPT_STATES], base,
                                   NUMBER_BITS, town->packet + PEER_HEADER_BYTES);
        network_send(network, SERVER_MACHINE, client, town->packet, PEER_HEADER_BYTES + size);
    }
}

static void close_quake(BenchTrial *trial)
{
    Town *town = trial->state;
    for (uint32_t client = 0; client < town->clients; client++)
        history_free(&town->histories[client]);
    network_release(&town->network);
    town_scene.close(town->scene);
    game_world_destroy(town->world);
    free(town);
}

const BenchContender weft_serving = {open_weft, prepare_weft, step_weft, check_weft, close_weft};
const BenchContender weft_client_memory = {open_memory, NULL, do_nothing, check_weft, close_weft};
const BenchContender quake_serving = {open_quake, prepare_quake, step_quake, count_seen, close_quake};
