/* What a kind of session does to its world: running frames, and replacing the state. */
#include "modules/sessions/kind.h"

#include <weft/internal/system.h>

#include <stdarg.h>
#include <stdio.h>

void weft_session_set_player(WeftSession *session, uint32_t player, bool present, const unsigned char *input)
{
    WeftManager *manager = session->manager;
    const WeftField *fields = weft_players_type(manager)->fields;
    unsigned char *players = manager->singletons[weft_network_of(manager)->players];
    ((bool *)(players + fields[1].offset))[player] = present;
    weft_input_decode(&session->input, manager, input, players + player * fields[0].size);
}

bool weft_session_run_frame(WeftSession *session, uint32_t frame, const unsigned char *record,
                            WeftFrameRun how)
{
    WeftManager *manager = session->manager;
    for (uint32_t player = 0; player < session->most_players; player++, record += 1 + session->input.size)
        weft_session_set_player(session, player, *record != 0, record + 1);
    uint32_t shortages = weft_atomic_load(&session->memory->shortages);
    weft_repeats_begin(&session->repeats, manager, frame, how == WEFT_FRAME_REPEATED);
    if (how == WEFT_FRAME_SHOWN)
        weft_update_all(manager, session->dt);
    else
        weft_update_again(manager, session->dt);
    weft_repeats_end(manager);
    session->stats.frames_repeated += how == WEFT_FRAME_REPEATED;
    return shortages == weft_atomic_load(&session->memory->shortages);
}

void weft_session_confirm(WeftSession *session, const unsigned char *record)
{
    if (session->recorder)
        session->recorder->confirmed(session->recorder, session->confirmed, record);
    session->confirmed++;
}

bool weft_session_take(WeftSession *session, WeftSnapshot **snapshot)
{
    if (!*snapshot)
        *snapshot = weft_snapshot_create(session->manager);
    return *snapshot && weft_snapshot_take(session->manager, session->snapshotters, *snapshot) == WEFT_OK;
}

bool weft_session_restore(WeftSession *session, const WeftSnapshot *snapshot)
{
    const char *driver = session->manager->driver;
    session->manager->driver = NULL;
    WeftStatus status = weft_snapshot_restore(session->manager, session->snapshotters, snapshot);
    session->manager->driver = driver;
    return status == WEFT_OK;
}

WeftStatus weft_session_load(WeftSession *session, const void *save, size_t size)
{
    const char *driver = session->manager->driver;
    session->manager->driver = NULL;
    WeftStatus status = weft_world_load_memory(session->manager, session->loaders, save, size);
    session->manager->driver = driver;
    return status;
}

void weft_session_tell(WeftSession *session, WeftSessionEventKind kind, uint32_t player, uint32_t frame,
                       const char *format, ...)
{
    char text[640];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!session->doomed)
        session->desc.on_event(&(WeftSessionEvent){kind, player, frame, text}, session->desc.user);
}
