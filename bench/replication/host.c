/* Weft's server and its clients, on the simulated network. */
#include "replication/suite.h"

static void send_to_client(uint32_t to, const void *bytes, size_t size, void *host)
{
    network_send(&((Host *)host)->network, SERVER_MACHINE, to, bytes, size);
}

static void send_to_server(uint32_t to, const void *bytes, size_t size, void *user)
{
    (void)to;
    HostClient *client = user;
    network_send(&client->host->network, (uint32_t)(client - client->host->clients), SERVER_MACHINE, bytes,
                 size);
}

static void require_joining(const WeftSessionEvent *event, void *user)
{
    (void)user;
    bench_require(event->kind == WEFT_SESSION_JOINED, "every client to stay");
}

static void note_joining(const WeftSessionEvent *event, void *user)
{
    Host *host = user;
    require_joining(event, NULL);
    host->joined_at = host->network.now;
}

Host *host_create(GameWorld *world, uint32_t bytes_per_tick)
{
    Host *host = zeroed_array(1, sizeof *host);
    host->network = (Network){.delay = ONE_WAY_TICKS, .loss = LOSS_PERCENT, .now = 1};
    host->world = world;
    host->session = game_server_create(world, &(WeftSessionDesc){.send = send_to_client,
                                                                 .on_event = note_joining,
                                                                 .user = host,
                                                                 .bytes_per_tick = bytes_per_tick,
                                                                 .seed = 1});
    bench_require(host->session != NULL, "a server");
    return host;
}

void host_add_client(Host *host)
{
    uint32_t player = host->client_count++;
    HostClient *client = &host->clients[player];
    *client = (HostClient){host, game_world_create(NULL), NULL};
    bench_require(client->world != NULL, "a world");
    const WeftSessionDesc desc = {.local = player,
                                  .send = send_to_server,
                                  .on_event = require_joining,
                                  .user = client,
                                  .seed = 2 + player};
    client->session = game_client_create(client->world, &desc);
    bench_require(client->session != NULL, "a client");
}

void host_step_server(Host *host)
{
    network_deliver(&host->network, SERVER_MACHINE, host->session);
    weft_session_step(host->session, NULL);
}

void host_step_clients(Host *host)
{
    for (uint32_t player = 0; player < host->client_count; player++) {
        for (Datagram *packet = host->network.waiting[player]; packet; packet = packet->next)
            packet->from = WEFT_SERVER;
        network_deliver(&host->network, player, host->clients[player].session);
        weft_session_step(host->clients[player].session, NULL);
    }
    host->network.now++;
}

void host_run(Host *host, size_t ticks)
{
    while (ticks--) {
        host_step_server(host);
        host_step_clients(host);
    }
}

size_t list_entities(GameWorld *world, WeftEntity *entities)
{
    size_t count = 0;
    GAME_EACH (world, Position, it)
        entities[count++] = it.entity;
    GAME_EACH (world, Pose, it)
        entities[count++] = it.entity;
    return count;
}

static uint64_t digest_of(const Scene *scene, GameWorld *world, WeftEntity entity)
{
    int32_t fields[MOST_FIELDS] = {0};
    scene->quantise(world, entity, fields);
    return bench_digest(fields, sizeof fields);
}

static int compare_digests(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint64_t));
}

void host_require_copies(Host *host, uint32_t client, const Scene *scene, const WeftEntity *entities,
                         size_t count)
{
    GameWorld *world = host->clients[client].world;
    uint64_t *copies = bench_array(game_entity_count(world) + 1, sizeof *copies);
    size_t held = list_entities(world, copies);
    for (size_t i = 0; i < held; i++)
        copies[i] = digest_of(scene, world, copies[i]);
    qsort(copies, held, sizeof *copies, compare_digests);
    for (size_t i = 0; i < count; i++) {
        uint64_t digest = digest_of(scene, host->world, entities[i]);
        bench_require(bsearch(&digest, copies, held, sizeof *copies, compare_digests) != NULL,
                      "the client to have the server's values");
    }
    free(copies);
}

void host_destroy(Host *host)
{
    weft_session_destroy(host->session);
    game_world_destroy(host->world);
    for (uint32_t player = 0; player < host->client_count; player++) {
        weft_session_destroy(host->clients[player].session);
        game_world_destroy(host->clients[player].world);
    }
    network_release(&host->network);
    free(host);
}
