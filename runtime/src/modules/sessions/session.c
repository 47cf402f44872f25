/* Making, stepping and destroying a session of any kind. */
#include "modules/sessions/session.h"

#include "base/mix.h"
#include "base/random.h"
#include "world/extended.h"

#include <weft/internal/system.h>

enum { PROTOCOL_VERSION = 1, MOST_FRAMES_APART = 60, MOST_INPUT_BYTES = 256 };

static const char driver_name[] = "a session";

static void world_destroyed(WeftManager *manager)
{
    if (weft_sessions(manager)->session)
        weft_sessions(manager)->session->manager = NULL;
}

static void world_recovered(WeftManager *manager)
{
    WeftSession *session = weft_sessions(manager)->session;
    if (!session)
        return;
    session->busy = false;
    manager->driver = driver_name;
    weft_repeats_end(manager);
}

static void world_remapped(WeftManager *manager, WeftEntityMap *map, const void *context)
{
    WeftSession *session = weft_sessions(manager)->session;
    if (session && session->kind->remap)
        session->kind->remap(session, map, context);
}

const WeftModuleOps weft_sessions_module = {.data_size = sizeof(WeftSessions),
                                            .destroy = world_destroyed,
                                            .remap = world_remapped,
                                            .recover = world_recovered};

static void print_trouble(const WeftSessionEvent *event, void *user)
{
    if (event->kind == WEFT_SESSION_REFUSED || event->kind == WEFT_SESSION_DESYNC)
        weft_print_error(WEFT_OK, event->text, user);
}

static WeftSessionDesc with_defaults(WeftSessionDesc desc, double rate)
{
    desc.players = desc.players ? desc.players : 1;
    desc.window = desc.window ? desc.window : 8;
    desc.packet_size = desc.packet_size ? desc.packet_size : 1200;
    desc.on_event = desc.on_event ? desc.on_event : print_trouble;
    desc.spectators = desc.spectators ? desc.spectators : 4;
    desc.timeout = desc.timeout ? desc.timeout : (uint32_t)(10 * rate);
    desc.bytes_per_tick = desc.bytes_per_tick ? desc.bytes_per_tick : 32768;
    desc.max_save_size = desc.max_save_size ? desc.max_save_size : (uint32_t)1 << 28;
    if (!desc.seed)
        weft_random_bytes(&desc.seed, sizeof desc.seed);
    return desc;
}

bool weft_session_option_is_within(const WeftManager *manager, const char *name, uint32_t value,
                                   uint32_t least, uint32_t most)
{
    return (value >= least && value <= most) ||
           weft_fail(manager, WEFT_ERROR_MISUSE, "desc.%s of a session is %lu, and must be from %lu to %lu",
                     name, (unsigned long)value, (unsigned long)least, (unsigned long)most);
}

bool weft_session_has_send(const WeftSession *session)
{
    return session->desc.send ||
           weft_fail(session->manager, WEFT_ERROR_MISUSE, "a server or client needs desc.send");
}

static bool is_sound(const WeftManager *manager, const WeftSessionDesc *desc)
{
    return weft_session_option_is_within(manager, "players", desc->players, 1,
                                         (uint32_t)weft_players_type(manager)->fields->count) &&
           weft_session_option_is_within(manager, "delay", desc->delay, 0, MOST_FRAMES_APART) &&
           weft_session_option_is_within(manager, "window", desc->window, 1, MOST_FRAMES_APART) &&
           weft_session_option_is_within(manager, "check", desc->check, 0, MOST_FRAMES_APART) &&
           weft_session_option_is_within(manager, "packet_size", desc->packet_size, 512, 65000) &&
           weft_session_option_is_within(manager, "spectators", desc->spectators, 1, 256) &&
           weft_session_option_is_within(manager, "max_save_size", desc->max_save_size, 1, (uint32_t)1 << 30);
}

#define COPY_PARTS(session, parts, list)                                                               \
    for (size_t i = 0; (parts) && WEFT_PARTS((session)->manager->schema, list, (parts)->list)[i]; i++) \
    (session)->list[i] = WEFT_PARTS((session)->manager->schema, list, (parts)->list)[i]

void *weft_session_create(WeftManager *manager, const WeftSessionKind *kind, const WeftSessionParts *parts,
                          const WeftSessionDesc *desc)
{
    if (!weft_network_of(manager)) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot create a session, as the schema has no `network`");
        return NULL;
    }
    double rate = weft_network_of(manager)->rate;
    WeftSessionDesc options = with_defaults(desc ? *desc : (WeftSessionDesc){0}, rate);
    if (!weft_require_undriven(manager, "create a session") || !is_sound(manager, &options))
        return NULL;
    WeftSession *session = weft_allocate_zeroed(manager->memory, kind->size, 0);
    if (!session) {
        weft_out_of_memory(manager, driver_name);
        return NULL;
    }
    session->kind = kind;
    session->manager = manager;
    session->memory = weft_memory_share(manager->memory);
    session->desc = options;
    session->most_players = (uint32_t)weft_players_type(manager)->fields->count;
    session->rate = (float)rate;
    session->dt = (float)(1 / rate);
    session->random = weft_mix(options.seed) + ((uint64_t)options.local << 32);
    COPY_PARTS(session, parts, snapshotters);
    COPY_PARTS(session, parts, differs);
    COPY_PARTS(session, parts, savers);
    COPY_PARTS(session, parts, loaders);
    weft_sessions(manager)->session = session;
    manager->driver = driver_name;
    if (!weft_input_format_init(&session->input, manager, weft_players_type(manager), kind->has_server))
        return weft_session_abandon(session);
    session->record_size = session->most_players * (1 + session->input.size);
    return WEFT_GROW(manager, session->record, session->record_size) ? session
                                                                     : weft_session_abandon(session);
}

bool weft_session_connect(WeftSession *session, uint32_t count)
{
    WeftManager *manager = session->manager;
    if (!WEFT_GROW(manager, session->packet, session->desc.packet_size) ||
        !WEFT_GROW(manager, session->connections, count))
        return false;
    for (; session->connection_count < count; session->connection_count++)
        weft_connection_init(session, &session->connections[session->connection_count],
                             session->connection_count);
    WeftTerms *terms = &session->terms;
    weft_terms_add_number(terms, "the version of Weft's protocol", PROTOCOL_VERSION);
    weft_terms_add_number(terms, "the kind of session", session->kind->protocol);
    weft_terms_add_content(terms, manager, session->rate, session->kind->has_server);
    weft_terms_add_number(terms, "desc.packet_size", session->desc.packet_size);
    return true;
}

const WeftColumnInfo *weft_session_hooked_column(const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftColumnInfo *info = &schema->columns[id];
        bool is_type = info->kind == WEFT_COLUMN_TYPE;
        if (!info->local && manager->callbacks[is_type ? schema->types[info->index].destroy : info->detach])
            return info;
    }
    return NULL;
}

bool weft_session_can_roll_back(const WeftManager *manager)
{
    const WeftColumnInfo *info = weft_session_hooked_column(manager);
    return !info ||
           weft_fail(
               manager, WEFT_ERROR_MISUSE,
               "cannot roll back a world in which %s has %s: keep what must be freed in a local component",
               info->name, info->kind == WEFT_COLUMN_TYPE ? "on_destroy" : "a detach hook");
}

void weft_session_destroy(WeftSession *session)
{
    if (!session)
        return;
    session->doomed = true;
    if (session->busy)
        return;
    WeftMemory *memory = session->memory;
    session->busy = true;
    for (uint32_t i = 0; i < session->connection_count; i++) {
        weft_connection_end(session, &session->connections[i], WEFT_PARTING_LEFT);
        while (session->connections[i].farewells)
            weft_connection_tick(session, &session->connections[i]);
    }
    if (session->recorder)
        (void)session->recorder->end(session->recorder);
    if (session->kind->destroy)
        session->kind->destroy(session);
    if (session->manager) {
        session->manager->driver = NULL;
        session->manager->driver_follows = false;
        weft_sessions(session->manager)->session = NULL;
    }
    weft_repeats_release(&session->repeats, memory);
    weft_release(memory, session->connections);
    weft_release(memory, session->packet);
    weft_release(memory, session->record);
    weft_release(memory, session->input.leaves);
    weft_release(memory, session->input.rows);
    weft_release(memory, session);
    weft_memory_destroy(memory);
}

WeftSession *weft_session_abandon(WeftSession *session)
{
    weft_out_of_memory(session->manager, driver_name);
    weft_session_destroy(session);
    return NULL;
}

bool weft_session_enter(WeftSession *session, const char *action)
{
    if (!session->manager || !weft_require_idle(session->manager, action))
        return false;
    if (session->busy)
        return weft_fail(session->manager, WEFT_ERROR_MISUSE,
                         "cannot %s from one of the session's own callbacks", action);
    return session->busy = true;
}

void weft_session_leave(WeftSession *session)
{
    session->busy = false;
    if (session->doomed)
        weft_session_destroy(session);
}

/* A client has one alone. */
static WeftConnection *find_connection(const WeftSession *session, uint32_t number)
{
    uint32_t at = number == WEFT_SERVER ? 0 : number;
    return at < session->connection_count && session->connections[at].number == number
               ? &session->connections[at]
               : NULL;
}

void weft_session_receive(WeftSession *session, uint32_t from, const void *bytes, size_t size)
{
    if (!weft_session_enter(session, "receive a packet"))
        return;
    WeftConnection *connection = from != session->desc.local ? find_connection(session, from) : NULL;
    WeftSessionStats *stats = connection ? &connection->stats : &session->stats;
    stats->packets_received++;
    stats->bytes_received += size;
    if (!connection || !bytes || !weft_connection_receive(session, connection, bytes, size))
        stats->packets_dropped++;
    weft_session_leave(session);
}

bool weft_session_step(WeftSession *session, const void *input)
{
    if (!weft_session_enter(session, "step a session"))
        return false;
    unsigned char encoded[MOST_INPUT_BYTES];
    weft_input_encode(&session->input, session->manager, input, encoded);
    session->tick++;
    for (uint32_t i = 0; i < session->connection_count; i++)
        weft_connection_expire(session, &session->connections[i]);
    bool advanced = session->kind->step(session, encoded);
    for (uint32_t i = 0; i < session->connection_count; i++)
        weft_connection_tick(session, &session->connections[i]);
    if (session->recorder)
        session->recorder->stepped(session->recorder);
    session->stats.steps++;
    session->stats.waits += !advanced;
    weft_session_leave(session);
    return advanced;
}

uint32_t weft_session_frame(const WeftSession *session)
{
    return session->frame;
}

uint32_t weft_session_confirmed(const WeftSession *session)
{
    return session->confirmed;
}

WeftSessionStats weft_session_stats_of(const WeftSession *session, uint32_t player)
{
    const WeftConnection *connection = find_connection(session, player);
    return connection ? connection->stats : (WeftSessionStats){0};
}

WeftSessionStats weft_session_stats(const WeftSession *session)
{
    WeftSessionStats sum = session->stats;
    for (uint32_t i = 0; i < session->connection_count; i++) {
        const WeftSessionStats *each = &session->connections[i].stats;
        sum.round_trip = each->round_trip > sum.round_trip ? each->round_trip : sum.round_trip;
        sum.loss = each->loss > sum.loss ? each->loss : sum.loss;
        sum.bytes_sent += each->bytes_sent;
        sum.bytes_received += each->bytes_received;
        sum.packets_sent += each->packets_sent;
        sum.packets_received += each->packets_received;
        sum.packets_dropped += each->packets_dropped;
    }
    return sum;
}
