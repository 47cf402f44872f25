#include "modules/replication/server.h"

#include "base/error.h"
#include "modules/events/events.h"
#include "modules/replication/deadlines.h"
#include "world/callback.h"

#include <weft/internal/system.h>

enum { SPARE_GHOSTS = 1 << 18 };

/* A game can aim a new player's view only when it has made their entity, which takes a step or two. Until
 * then they see nothing that has a place. */
enum { BLIND_STEPS = 2 };

static WeftViewer *viewer_at(WeftSession *session, const WeftConnection *connection)
{
    return &((WeftServer *)session)->viewers[connection->number];
}

static void server_opened(WeftSession *session, WeftConnection *connection)
{
    WeftViewer *viewer = viewer_at(session, connection);
    WeftSight *sight = &viewer->sight;
    sight->oldest = sight->suspect = sight->next = connection->next_sequence;
    sight->newest_acked = sight->next - 1;
    sight->horizon = session->frame;
    sight->bytes_sent = connection->stats.bytes_sent;
    weft_input_queue_reset(&viewer->inputs);
    viewer->rows = (WeftRowsProgress){.sent = 0};
    weft_viewer_announce(viewer);
    viewer->blind_steps = viewer->server->survey.grid.index && !viewer->was_given_view ? BLIND_STEPS : 0;
    weft_session_tell(session, WEFT_SESSION_JOINED, connection->number, session->frame,
                      "player %lu has joined", (unsigned long)connection->number);
}

static void server_ended(WeftSession *session, WeftConnection *connection, WeftParting parting)
{
    static const char *const reasons[] = {"has left", "has left", "is silent",
                                          "has fallen too far behind, or sent what is impossible"};
    WeftViewer *viewer = viewer_at(session, connection);
    weft_connection_end(session, connection, parting);
    weft_viewer_withdraw(viewer);
    weft_sight_clear(viewer);
    viewer->was_given_view = false;
    weft_outbox_free(&viewer->outbox, session);
    weft_session_tell(session, WEFT_SESSION_LEFT, connection->number, session->frame, "player %lu %s",
                      (unsigned long)connection->number, reasons[parting]);
}

#define EACH_OPEN_VIEWER(viewer, server)                                            \
    for (WeftViewer *viewer = (server)->viewers;                                    \
         (viewer) < (server)->viewers + (server)->session.most_players; (viewer)++) \
        if ((viewer)->connection->open)

static void run_game(WeftServer *server)
{
    WeftSession *session = &server->session;
    memset(session->record, 0, session->record_size);
    EACH_OPEN_VIEWER (viewer, server) {
        WeftGhostNames names = weft_viewer_names(viewer);
        unsigned char *entry = session->record + viewer->connection->number * (1 + session->input.size);
        *entry = 1;
        weft_input_queue_take(&viewer->inputs, session, &names, entry + 1);
        weft_notices_receive(&server->notices, viewer->connection, &names);
    }
    weft_session_run_frame(session, session->frame, session->record, WEFT_FRAME_SHOWN);
}

static void send_rows(WeftServer *server)
{
    WeftSession *session = &server->session;
    bool has_loaded = weft_rows_follow(&server->rows, &server->parts, session->manager);
    EACH_OPEN_VIEWER (viewer, server) {
        if (has_loaded)
            viewer->rows = (WeftRowsProgress){.has_begun = viewer->rows.has_begun};
        weft_rows_send(&server->rows, &viewer->rows, session, viewer->connection);
    }
}

static bool follow_moves(WeftServer *server)
{
    if (!server->has_moved)
        return true;
    EACH_OPEN_VIEWER (viewer, server) {
        if (!weft_viewer_relist(viewer))
            return false;
    }
    server->has_moved = server->survey.is_current = false;
    return true;
}

static void choose_view(WeftViewer *viewer)
{
    static const WeftView blind = {.is_limited = true, .centre = {1e100, 0, 0}};
    viewer->view = viewer->blind_steps ? blind : viewer->given_view;
    viewer->blind_steps -= viewer->blind_steps > 0;
}

/* A viewer that could not be brought up to date is sent no records, and its events wait. */
static bool update_viewers(WeftServer *server)
{
    WeftManager *manager = server->session.manager;
    EACH_OPEN_VIEWER (viewer, server)
        choose_view(viewer);
    if (weft_deadlines_have_moved(&server->session, server->parts.memory, &server->clock_origins))
        server->survey.is_current = false;
    bool is_current = follow_moves(server) && weft_survey_take(server);
    server->due_count = 0;
    EACH_OPEN_VIEWER (viewer, server)
        is_current = is_current && weft_viewer_ask(viewer);
    is_current = is_current && weft_findings_make(server);
    weft_edit_begin(manager);
    manager->frozen = true;
    EACH_OPEN_VIEWER (viewer, server)
        is_current = is_current && weft_viewer_update(viewer);
    manager->frozen = false;
    weft_findings_forget(server);
    weft_edit_end(manager);
    return server->survey.is_current = is_current;
}

/* A ghost stays until the client has acknowledged its end, so they pile up for one that talks and does not
 * listen. */
static bool is_far_behind(const WeftViewer *viewer)
{
    const WeftSession *session = &viewer->server->session;
    uint64_t patience = (uint64_t)session->desc.timeout + weft_connection_patience(viewer->connection);
    return session->frame - viewer->sight.horizon > patience ||
           viewer->sight.ghost_count > 4 * (uint64_t)viewer->server->survey.blocks * 64 + SPARE_GHOSTS;
}

static bool server_step(WeftSession *session, const unsigned char *input)
{
    WeftServer *server = (WeftServer *)session;
    (void)input;
    bool advances = weft_update_allowed(session->manager);
    if (advances)
        run_game(server);
    session->confirmed = ++session->frame;
    send_rows(server);
    bool is_current = update_viewers(server);
    bool has_memory = is_current;
    EACH_OPEN_VIEWER (viewer, server) {
        WeftGhostNames names = weft_viewer_names(viewer);
        has_memory &= weft_viewer_send(viewer, is_current);
        if (is_far_behind(viewer) || !weft_notices_send(&server->notices, &viewer->outbox, viewer->connection,
                                                        &names, viewer->bits_by_event))
            server_ended(session, viewer->connection, WEFT_PARTING_FAULTY);
    }
    weft_notices_forget(&server->notices);
    if (!has_memory)
        weft_out_of_memory(session->manager, "what a server sends");
    return advances;
}

static void server_remap(WeftSession *session, WeftEntityMap *map, const void *context)
{
    WeftServer *server = (WeftServer *)session;
    EACH_OPEN_VIEWER (viewer, server) {
        for (WeftGhost *ghost = viewer->sight.ghosts;
             ghost && ghost < viewer->sight.ghosts + viewer->sight.ghost_count; ghost++)
            ghost->entity = ghost->entity != WEFT_NO_ENTITY ? map(context, ghost->entity) : WEFT_NO_ENTITY;
        weft_ghosts_rehash(&viewer->sight);
        weft_notices_remap(&server->notices, &viewer->outbox, map, context);
    }
    weft_notices_remap(&server->notices, &server->notices.emitted, map, context);
    server->has_moved = true;
}

static void server_destroy(WeftSession *session)
{
    WeftServer *server = (WeftServer *)session;
    for (uint32_t player = 0; server->viewers && player < session->most_players; player++) {
        weft_viewer_withdraw(&server->viewers[player]);
        weft_input_queue_free(&server->viewers[player].inputs, session);
        weft_outbox_free(&server->viewers[player].outbox, session);
    }
    weft_notices_free(&server->notices);
    weft_release(session->memory, server->rows.bytes);
    weft_parts_free(&server->parts, session->memory);
}

static bool server_read(WeftSession *session, WeftConnection *connection, uint32_t sequence,
                        WeftBitReader *in)
{
    (void)sequence;
    return weft_input_queue_read(&viewer_at(session, connection)->inputs, session, in);
}

static void server_arrived(WeftSession *session, WeftConnection *connection, uint32_t sequence)
{
    weft_viewer_arrived(viewer_at(session, connection), sequence);
}

static bool server_itemise(const WeftSession *session, const WeftConnection *connection, uint32_t index,
                           WeftSentItem *item)
{
    const WeftServer *server = (const WeftServer *)session;
    const WeftViewer *viewer = &server->viewers[connection->number];
    const WeftSchema *schema = session->manager->schema;
    if (index < server->parts.count) {
        const WeftPart *part = &server->parts.all[index];
        item->name = part->column ? schema->columns[part->column].name
                     : part->type ? part->type->name
                                  : "Entity handles";
        item->bits = viewer->bits_by_part[index];
        return true;
    }
    uint32_t event = index - server->parts.count;
    if (event >= server->notices.format_count)
        return false;
    *item = (WeftSentItem){weft_event_info(schema, event)->type->name, viewer->bits_by_event[event]};
    return true;
}

const WeftSessionKind weft_server_kind = {.size = sizeof(WeftServer),
                                          .protocol = WEFT_REPLICATION_PROTOCOL,
                                          .has_server = true,
                                          .step = server_step,
                                          .destroy = server_destroy,
                                          .opened = server_opened,
                                          .ended = server_ended,
                                          .read = server_read,
                                          .arrived = server_arrived,
                                          .remap = server_remap,
                                          .itemise = server_itemise,
                                          .validate = weft_server_validate};

static bool make_viewers(WeftServer *server)
{
    WeftSession *session = &server->session;
    if (!weft_grow(server->parts.memory, &server->viewers, session->most_players, sizeof *server->viewers,
                   false))
        return false;
    for (uint32_t player = 0; player < session->most_players; player++) {
        WeftViewer *viewer = &server->viewers[player];
        viewer->server = server;
        viewer->connection = &session->connections[player];
        viewer->connection->channel.limit =
            (uint32_t)weft_notices_largest(&server->notices) + WEFT_CHANNEL_SLACK;
        if (!weft_input_queue_init(&viewer->inputs, session) ||
            !WEFT_PARTS_GROW(&server->parts, viewer->bits_by_part, server->parts.count) ||
            !WEFT_PARTS_GROW(&server->parts, viewer->bits_by_event, server->notices.format_count))
            return false;
    }
    return true;
}

WeftSession *weft_server_create(WeftManager *manager, const WeftSessionDesc *desc)
{
    WeftServer *server = weft_session_create(manager, &weft_server_kind, NULL, desc);
    if (!server)
        return NULL;
    WeftSession *session = &server->session;
    session->desc.local = WEFT_SERVER;
    manager->driver_follows = true;
    if (!weft_session_has_send(session) ||
        !weft_session_option_is_within(manager, "bytes_per_tick", session->desc.bytes_per_tick,
                                       WEFT_LEAST_BYTES_PER_TICK, UINT32_MAX / 16)) {
        weft_session_destroy(session);
        return NULL;
    }
    if (!weft_session_connect(session, session->most_players) || !weft_parts_init(&server->parts, manager) ||
        !weft_notices_init(&server->notices, session, true) || !make_viewers(server) ||
        !weft_survey_init(server))
        return weft_session_abandon(session);
    return session;
}

/* Goes by the bits, as -ffast-math lets a compiler assume that all numbers are finite. */
static bool is_moderate(double number)
{
    return (weft_native_get(&number, 8) >> 52 & 0x7FF) < 1023 + 200;
}

bool weft_session_set_view(WeftSession *session, uint32_t player, const double *centre, double radius)
{
    WeftServer *server = (WeftServer *)session;
    const WeftManager *manager = session->manager;
    if (!manager)
        return false;
    if (session->kind != &weft_server_kind)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot set a view, as the session is no server");
    if (player >= session->most_players)
        return weft_fail(manager, WEFT_ERROR_MISUSE,
                         "cannot set the view of player %lu, as the schema has %lu", (unsigned long)player,
                         (unsigned long)session->most_players);
    const WeftPlaceIndexInfo *index = server->survey.grid.index;
    if (centre && !index)
        return weft_fail(manager, WEFT_ERROR_MISUSE,
                         "cannot set a view, as the schema's `network` has no `view`");
    WeftView view = {.is_limited = centre != NULL, .radius = centre ? radius : 0};
    bool is_sound = is_moderate(view.radius) && view.radius >= 0;
    for (uint32_t axis = 0; centre && axis < index->axis_count; axis++)
        is_sound &= is_moderate(view.centre[axis] = centre[axis]);
    if (!is_sound)
        return weft_fail(manager, WEFT_ERROR_MISUSE,
                         "a view's centre and radius must be finite, and its radius not negative");
    WeftViewer *viewer = &server->viewers[player];
    viewer->given_view = view;
    viewer->was_given_view = true;
    viewer->blind_steps = 0;
    return true;
}
