/* Bytes to one client that sees a whole scene, over `size` ticks; and the ticks that joining takes. */
#include "replication/suite.h"

enum { SETTLING_TICKS = 60, MOST_ENTITIES = 1 << 16 };

typedef struct Traffic {
    int setting;
    size_t ticks;
    size_t weft;
    size_t quake;
    size_t zstd;
} Traffic;

static void encode_for_peers(Traffic *traffic, const Scene *scene, const State *state, const State *base)
{
    unsigned number_bits = 0;
    while (state->count >> number_bits)
        number_bits++;
    unsigned char *bytes = bench_array(quake_room(scene, state, base), 1);
    traffic->quake += PEER_HEADER_BYTES + quake_encode(scene, state, base, number_bits, bytes);
    traffic->zstd += PEER_HEADER_BYTES + zstd_size(scene, state, base);
    free(bytes);
}

/* All three encode one run of the scene. */
static Traffic measure(int setting, size_t ticks)
{
    static const Scene *const scenes[] = {&pile_scene, &arcade_scene, &crowd_scene, &steady_scene,
                                          &still_scene};
    static WeftEntity entities[MOST_ENTITIES];
    const Scene *scene = scenes[setting];
    GameWorld *world = game_world_create(NULL);
    void *played = scene->open(world, setting == PILE ? 400 : 1000);
    Host *host = host_create(world, AMPLE_BYTES);
    host_add_client(host);
    host_run(host, SETTLING_TICKS);

    Network network = {.delay = ONE_WAY_TICKS, .loss = LOSS_PERCENT, .now = 1};
    History history = {0};
    uint64_t newest = 0;
    Traffic traffic = {0};
    size_t count = 0;
    for (size_t tick = 0; tick < SETTLING_TICKS + ticks; tick++, network.now++) {
        if (tick == SETTLING_TICKS)
            traffic = (Traffic){setting, ticks, (size_t)weft_session_stats(host->session).bytes_sent, 0, 0};
        scene->advance(played, world);
        host_run(host, 1);
        count = list_entities(world, entities);
        histories_hear(&history, &network);
        const State *base = history_add(&history, &network, scene, world, entities, count);
        encode_for_peers(&traffic, scene, &history.states[network.now % KEPT_STATES], base);
        network_send(&network, SERVER_MACHINE, 0, &network.now, sizeof network.now);
        histories_acknowledge(&newest, 1, &network);
    }
    traffic.weft = (size_t)weft_session_stats(host->session).bytes_sent - traffic.weft;

    host_run(host, SETTLING_TICKS);
    host_require_copies(host, 0, scene, entities, count);
    bench_require(game_entity_count(host->clients[0].world) == count, "the client to have nothing more");
    network_release(&network);
    history_free(&history);
    scene->close(played);
    host_destroy(host);
    return traffic;
}

static const Traffic *traffic_of(const BenchTrial *trial)
{
    static Traffic last;
    if (last.setting != trial->setting || last.ticks != trial->size)
        last = measure(trial->setting, trial->size);
    return &last;
}

static void open_weft(BenchTrial *trial)
{
    trial->bytes = traffic_of(trial)->weft;
}

static void open_quake(BenchTrial *trial)
{
    trial->bytes = traffic_of(trial)->quake;
}

static void open_zstd(BenchTrial *trial)
{
    trial->bytes = traffic_of(trial)->zstd;
}

/* ---- Joining */

enum { JOINING_BYTES = 4800 }; /* for each tick: 2.3 Mbit/s */

/* Runs until the client has all `size` entities. */
static Host *join(const BenchTrial *trial, uint32_t delay, uint32_t loss)
{
    GameWorld *world = game_world_create(NULL);
    still_scene.close(still_scene.open(world, trial->size));
    Host *host = host_create(world, JOINING_BYTES);
    host->network.delay = delay;
    host->network.loss = loss;
    host_add_client(host);
    while (game_entity_count(host->clients[0].world) < trial->size) {
        bench_require(host->network.now < 600 + trial->size, "the client to join");
        host_run(host, 1);
    }
    return host;
}

/* From the tick on which the server accepts the client. */
static void open_joining(BenchTrial *trial)
{
    Host *host = join(trial, ONE_WAY_TICKS, LOSS_PERCENT);
    trial->bytes = (size_t)(host->network.now - host->joined_at);
    host_destroy(host);
}

/* What the bytes need is seen on a perfect network. */
static void open_least_joining(BenchTrial *trial)
{
    Host *host = join(trial, 1, 0);
    uint64_t bytes = weft_session_stats(host->clients[0].session).bytes_received;
    trial->bytes = (size_t)((bytes + JOINING_BYTES - 1) / JOINING_BYTES);
    host_destroy(host);
}

/* Measuring has checked the client's world. */
static uint64_t size_of(BenchTrial *trial)
{
    return trial->size;
}

static void forget(BenchTrial *trial)
{
    trial->bytes = 0;
}

const BenchContender weft_traffic = {open_weft, NULL, do_nothing, size_of, forget};
const BenchContender quake_traffic = {open_quake, NULL, do_nothing, size_of, forget};
const BenchContender zstd_traffic = {open_zstd, NULL, do_nothing, size_of, forget};
const BenchContender weft_joining = {open_joining, NULL, do_nothing, size_of, forget};
const BenchContender least_joining = {open_least_joining, NULL, do_nothing, size_of, forget};
