/* What the game's session has sent and received. */
#include "inspector/state.h"
#include "modules/sessions/kind.h"

bool weft_is_networked(const WeftManager *manager)
{
    return weft_network_of(manager) != NULL;
}

static void put_connection(WeftOut *out, const WeftSession *session, const WeftConnection *connection)
{
    weft_out_number(out, connection->number, 4);
    weft_out_double(out, (double)connection->stats.round_trip);
    weft_out_double(out, (double)connection->stats.loss);
    weft_out_number(out, connection->stats.packets_dropped, 8);
    weft_out_number(out, connection->stats.bytes_received, 8);
    weft_out_number(out, connection->stats.bytes_sent, 8);
    WeftSentItem item;
    for (uint32_t i = 0; session->kind->itemise && session->kind->itemise(session, connection, i, &item);
         i++) {
        if (!item.bits)
            continue;
        weft_out_text(out, item.name);
        weft_out_number(out, item.bits, 8);
    }
    weft_out_text(out, "");
}

WeftAnswer weft_ask_traffic(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    const WeftSessions *sessions = weft_sessions(inspector->manager);
    const WeftSession *session = sessions ? sessions->session : NULL;
    (void)in;
    if (!session)
        return WEFT_ANSWER_OK;
    weft_out_number(out, session->stats.steps, 8);
    weft_out_double(out, (double)session->rate);
    for (uint32_t i = 0; i < session->connection_count; i++) {
        if (session->connections[i].open)
            put_connection(out, session, &session->connections[i]);
    }
    return WEFT_ANSWER_OK;
}
