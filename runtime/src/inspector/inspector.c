/* Starting and stopping the inspector, and its part in each update. */
#include "inspector/state.h"

#include <weft/internal/modules/timing.h>

/* All that belongs to one world. */
static void forget_world(WeftInspector *inspector)
{
    for (size_t i = 0; i < WEFT_SEARCHES; i++)
        weft_search_free(&inspector->searches[i], inspector->memory);
    weft_recording_free(&inspector->recording);
    weft_blame_restart(&inspector->blame);
    if (inspector->started_timing)
        weft_timing_enable(inspector->manager, false);
    inspector->started_timing = false;
}

void weft_inspector_reset(WeftInspector *inspector)
{
    forget_world(inspector);
    inspector->recording.on = false;
    inspector->blame.entity = WEFT_NO_ENTITY;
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
    weft_blame_restart(&inspector->blame);
    if (inspector->games_on_error) {
        weft_faults_release(inspector);
        weft_connection_close(inspector);
    }
}

static bool allows_update(WeftManager *manager)
{
    WeftInspector *inspector = weft_inspector(manager);
    weft_connection_serve(inspector);
    return inspector->peer != WEFT_PEER_ATTACHED || !inspector->paused || inspector->steps;
}

static void before_update(WeftManager *manager, float dt)
{
    (void)dt;
    WeftInspector *inspector = weft_inspector(manager);
    if (inspector->peer != WEFT_PEER_ATTACHED)
        return;
    weft_recording_drop_future(&inspector->recording);
    weft_blame_look(inspector, WEFT_CAUSE_OUTSIDE);
    inspector->update_start_ns = weft_clock_ns();
}

static void after_update(WeftManager *manager)
{
    WeftInspector *inspector = weft_inspector(manager);
    inspector->frame++;
    if (inspector->peer != WEFT_PEER_ATTACHED)
        return;
    inspector->update_ns += weft_clock_ns() - inspector->update_start_ns;
    inspector->update_start_ns = 0;
    inspector->updates++;
    inspector->steps -= inspector->steps > 0;
    if (!inspector->recording.on)
        return;
    weft_blame_end_update(inspector);
    weft_faults_catch(inspector);
    weft_recording_add(inspector);
    weft_faults_release(inspector);
}

static const WeftObserver observer = {allows_update, before_update, after_update, NULL, NULL, NULL};

#define SHARED_OPS .destroy = destroy, .recover = recover, .hand_over = hand_over, .observer = &observer

void weft_inspector_choose_hooks(WeftInspector *inspector)
{
    static const WeftModuleOps plain = {SHARED_OPS};
    static const WeftModuleOps following = {SHARED_OPS, .begin_turn = weft_blame_begin_turn,
                                            .end_turn = weft_blame_end_turn};
    attach(inspector, inspector->blame.entity && inspector->recording.on ? &following : &plain);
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
    weft_blame_init(&inspector->blame, memory);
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
    if (weft_inspector(manager) && weft_require_idle(manager, "stop the inspector"))
        destroy(manager);
}

void weft_inspector_poll(WeftManager *manager)
{
    if (weft_inspector(manager) && weft_is_idle(manager))
        weft_connection_serve(weft_inspector(manager));
}

bool weft_inspector_paused(const WeftManager *manager)
{
    const WeftInspector *inspector = weft_inspector(manager);
    return inspector && inspector->paused && !inspector->steps;
}
