/* Starting and stopping the inspector, and its part in each update. */
#include "inspector/state.h"

/* All that belongs to one world. */
static void forget_world(WeftInspector *inspector)
{
    for (size_t i = 0; i < WEFT_SEARCHES; i++)
        weft_search_free(&inspector->searches[i], inspector->memory);
    weft_recording_free(inspector);
    weft_figures_stop(inspector);
    weft_release(inspector->memory, inspector->switches);
    inspector->switches = NULL;
}

void weft_inspector_reset(WeftInspector *inspector)
{
    forget_world(inspector);
    inspector->recording.on = false;
    inspector->paused = false;
    inspector->steps = 0;
    weft_inspector_choose_hooks(inspector);
}

static void attach(WeftInspector *inspector, const WeftModuleOps *ops)
{
    WeftManager *manager = inspector->manager;
    weft_mutex_lock(&manager->memory->lock);
    weft_module_attach(manager, WEFT_MODULE_INSPECTOR, &inspector->module, ops);
    if (!ops)
        manager->modules[WEFT_MODULE_INSPECTOR] = NULL;
    weft_mutex_unlock(&manager->memory->lock);
}

static void join(WeftInspector *inspector, WeftManager *manager)
{
    inspector->manager = manager;
    inspector->tables = weft_state_tables(manager->schema);
    inspector->generation++;
    weft_inspector_choose_hooks(inspector);
}

static void destroy(WeftManager *manager)
{
    WeftInspector *inspector = weft_inspector(manager);
    weft_connection_close(inspector);
#ifdef WEFT_HAS_LOOPBACK
    weft_loopback_close(&inspector->loopback);
#endif
    attach(inspector, NULL);
    weft_memory_destroy(inspector->memory);
}

static void hand_over(WeftManager *from, WeftManager *to)
{
    WeftInspector *inspector = weft_inspector(from);
    if (weft_inspector(to))
        destroy(to);
    forget_world(inspector);
    attach(inspector, NULL);
    join(inspector, to);
}

/* If a callback has jumped out of an edit, that request has no answer, so the peer must start again. */
static void recover(WeftManager *manager)
{
    WeftInspector *inspector = weft_inspector(manager);
    inspector->update_start_ns = 0;
    weft_blame_forget_stamps(&inspector->blame);
    if (inspector->games_on_error) {
        weft_faults_release(inspector);
        weft_connection_close(inspector);
    }
}

static bool allows_update(WeftManager *manager)
{
    WeftInspector *inspector = weft_inspector(manager);
    if (inspector->peer == WEFT_PEER_ATTACHED)
        weft_figures_end_frame(inspector);
    weft_connection_serve(inspector);
    return inspector->peer != WEFT_PEER_ATTACHED || !inspector->paused || inspector->steps;
}

static void before_update(WeftManager *manager, float dt)
{
    WeftInspector *inspector = weft_inspector(manager);
    /* A driver may run an update that was not allowed. */
    if (inspector->recording.shown)
        weft_travel_branch(inspector);
    inspector->seconds += (double)dt;
    if (inspector->peer == WEFT_PEER_ATTACHED)
        inspector->update_start_ns = weft_clock_ns();
}

static void after_update(WeftManager *manager)
{
    WeftInspector *inspector = weft_inspector(manager);
    inspector->frame++;
    if (inspector->peer != WEFT_PEER_ATTACHED)
        return;
    inspector->figures.latest_ns = weft_clock_ns() - inspector->update_start_ns;
    inspector->figures.has_updated = true;
    inspector->figures.has_polled = false;
    inspector->update_start_ns = 0;
    inspector->steps -= inspector->steps > 0;
    if (!inspector->recording.on)
        return;
    weft_faults_catch(inspector);
    inspector->ends_update = true;
    weft_recording_add(inspector);
    inspector->ends_update = false;
    weft_faults_release(inspector);
}

void weft_inspector_choose_hooks(WeftInspector *inspector)
{
    static const WeftObserver plain = {allows_update, before_update, after_update, NULL, NULL, NULL};
    static const WeftObserver blaming = {allows_update,          before_update, after_update,
                                         weft_blame_around_work, NULL,          weft_blame_around_deed};
    bool on = inspector->recording.on;
    inspector->ops = (WeftModuleOps){
        .destroy = destroy, .recover = recover, .hand_over = hand_over, .observer = on ? &blaming : &plain};
    if (on)
        weft_blame_add_hooks(&inspector->ops);
    attach(inspector, &inspector->ops);
}

static bool choose_token(WeftInspector *inspector, const char *given)
{
    unsigned char bytes[WEFT_INSPECTOR_TOKEN_LENGTH];
    if (given) {
        memcpy(inspector->token, given, WEFT_INSPECTOR_TOKEN_LENGTH);
        return true;
    }
    if (!weft_os_random(bytes, sizeof bytes))
        return false;
    for (size_t i = 0; i < sizeof bytes; i++)
        inspector->token[i] = "0123456789abcdef"[bytes[i] % 16];
    return true;
}

/* Returns NULL, or else what failed. */
static const char *choose_transport(WeftInspector *inspector, const WeftInspectorDesc *desc)
{
    (void)snprintf(inspector->name, sizeof inspector->name, "%s", desc->name ? desc->name : "game");
    inspector->transport = desc->transport;
#ifdef WEFT_HAS_LOOPBACK
    if (!desc->name)
        weft_program_name(inspector->name, sizeof inspector->name);
    if (!desc->transport.accept)
        return weft_loopback_open(&inspector->loopback, &inspector->transport, desc->directory,
                                  inspector->token, inspector->name);
#endif
    return desc->transport.accept ? NULL : "on this system it needs desc.transport";
}

static const char *find_mistake(const WeftInspectorDesc *desc)
{
    const WeftInspectorTransport *given = &desc->transport;
    int functions = !!given->accept + !!given->receive + !!given->send + !!given->disconnect;
    if (functions && functions < 4)
        return "desc.transport needs all four of its functions";
    if (functions && !desc->token)
        return "desc.transport needs desc.token";
    if (desc->token && strlen(desc->token) != WEFT_INSPECTOR_TOKEN_LENGTH)
        return "desc.token must have 64 characters";
    return NULL;
}

bool weft_inspector_start(WeftManager *manager, const WeftInspectorDesc *desc)
{
    WeftInspectorDesc options = desc ? *desc : (WeftInspectorDesc){0};
    if (weft_inspector(manager))
        return true;
    if (!weft_require_idle(manager, "start the inspector"))
        return false;
    if (find_mistake(&options))
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot start the inspector: %s",
                         find_mistake(&options));
    WeftMemory *memory = weft_memory_create(&(WeftWorldDesc){0});
    WeftInspector *inspector = memory ? weft_allocate_zeroed(memory, sizeof *inspector, 0) : NULL;
    if (!inspector) {
        if (memory)
            weft_memory_destroy(memory);
        return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for the inspector");
    }
    inspector->memory = inspector->request.memory = inspector->answer.memory = memory;
    const char *fault = choose_token(inspector, options.token) ? choose_transport(inspector, &options)
                                                               : "the system gave no random bytes";
    if (fault) {
        weft_fail(manager, WEFT_ERROR_FILE, "cannot start the inspector: %s", fault);
        weft_memory_destroy(memory);
        return false;
    }
    join(inspector, manager);
    return true;
}

void weft_inspector_stop(WeftManager *manager)
{
    if (!weft_inspector(manager) || !weft_require_idle(manager, "stop the inspector"))
        return;
    weft_connection_lose(weft_inspector(manager));
    destroy(manager);
}

void weft_inspector_poll(WeftManager *manager)
{
    WeftInspector *inspector = weft_inspector(manager);
    if (!inspector || !weft_is_idle(manager))
        return;
    /* Two polls with no update between: the game has paused itself, and may go on drawing. */
    if (inspector->figures.has_polled)
        weft_figures_end_frame(inspector);
    inspector->figures.has_polled = true;
    weft_connection_serve(inspector);
}

bool weft_inspector_paused(const WeftManager *manager)
{
    const WeftInspector *inspector = weft_inspector(manager);
    return inspector && inspector->paused && !inspector->steps;
}
