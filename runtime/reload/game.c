#include "game.h"

#include "base/error.h"
#include "carry.h"
#include "hooks.h"
#include "modules/scenes/scenes.h"
#include "modules/timing/timing.h"
#include "state/history.h"
#include "world/extended.h"

/* A reload needs two worlds at once, and desc.memory has room for one. */
static WeftWorldDesc desc_of(const WeftProgram *program)
{
    WeftWorldDesc desc = *program->desc;
    if (desc.memory) {
        desc.memory = NULL;
        desc.memory_size = 0;
        desc.allocator = (WeftAllocator){0};
    }
    return desc;
}

bool weft_game_start(WeftGame *game, int argc, char **argv)
{
    WeftWorldDesc desc = desc_of(game->program);
    game->manager = weft_program_start(game->program, &desc, argc, argv);
    return game->manager != NULL;
}

/* NULL unless the world has a command buffer. */
static const WeftModuleOps *commands_of(const WeftManager *manager)
{
    weft_mutex_lock(&manager->memory->lock);
    const WeftModule *module = manager->modules[WEFT_MODULE_COMMANDS];
    const WeftModuleOps *ops = module ? module->ops : NULL;
    weft_mutex_unlock(&manager->memory->lock);
    return ops;
}

/* Submitted commands hold values as the old code lays them out, so they cannot wait for the next update. */
static void apply_commands(WeftManager *manager)
{
    const WeftModuleOps *commands = commands_of(manager);
    manager->updating = true;
    if (commands)
        commands->begin_update(manager);
    manager->updating = false;
}

/* The figures start again, as they are the old code's. With no memory for it, timing stays off. */
static void carry_timing(const WeftManager *from, WeftManager *to)
{
    const WeftTimingLog *log = weft_timing_log(from);
    if (log && weft_timing_keep(to, log->slice_limit) && log->module.ops)
        weft_timing_enable(to, true);
}

/* As weft_world_destroy, with no hook or callback. */
static void discard(WeftManager *manager)
{
    weft_modules_destroy(manager);
    weft_memory_destroy(manager->memory);
}

static void retire(WeftGame *game, WeftManager *manager)
{
    if (commands_of(manager))
        weft_old_buffers_keep(&game->old_buffers, manager);
    weft_modules_destroy(manager); /* which closes the tables' scenes */
    while (weft_first_scene(manager))
        weft_scene_close(weft_first_scene(manager));
    /* A snapshot or a command buffer may keep the memory, but needs none of the entities. */
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++)
        weft_column_release(manager->memory, weft_view(manager, id));
    weft_memory_destroy(manager->memory);
}

static WeftManager *make_world(const WeftGame *game, const WeftProgram *program)
{
    WeftWorldDesc desc = desc_of(program);
    const WeftExtended *extended = game->manager->schema->extended;
    desc.extension = extended ? extended->extension : NULL;
    desc.on_error = game->on_error;
    desc.allocator = game->manager->memory->allocator; /* which the game's WeftBuffers came from */
    return program->create(&desc);
}

/* Returns `to`, or discards it. It may be NULL. */
static WeftManager *fill(const WeftManager *from, WeftManager *to)
{
    if (!to || weft_carry_state(from, to))
        return to;
    discard(to);
    return NULL;
}

static WeftManager *make_successor(const WeftGame *game, const WeftProgram *program)
{
    WeftManager *from = game->manager;
    WeftManager *to = make_world(game, program);
    if (to)
        apply_commands(from);
    to = fill(from, to);
    /* Hooks run only once the new code is known to fit. What they change has to be carried too. */
    if (to && weft_hooks_detach_old(from, to->schema)) {
        discard(to);
        apply_commands(from);
        to = fill(from, make_world(game, program));
        if (!to)
            weft_hooks_attach_rest(from);
    }
    if (to)
        weft_hooks_carry(from, to);
    return to;
}

bool weft_game_reload(WeftGame *game, const WeftProgram *program, bool same_layout)
{
    WeftManager *from = game->manager;
    if (!weft_is_idle(from)) {
        game->on_error(WEFT_ERROR_MISUSE,
                       "cannot reload after a jump out of an update, until the world is recovered",
                       from->user);
        return false;
    }
    if (from->driver) {
        game->on_error(WEFT_ERROR_MISUSE, "cannot reload during a session, as the other machines would not",
                       from->user);
        return false;
    }
    WeftManager *to = make_successor(game, program);
    if (!to)
        return false;
    if (same_layout)
        to->layout = from->layout;
    game->program = program;
    game->manager = to;
    weft_history_hand_over(from, to);
    WEFT_TELL_MODULES(from, hand_over, from, to)
    weft_scene_carry_files(from, to);
    carry_timing(from, to); /* by now a module has switched off what was only its own */
    to->on_error = program->desc->on_error ? program->desc->on_error : weft_print_error;
    program->bind(to); /* which may still close the old world's scenes and buffers */
    weft_hooks_attach_rest(to);
    weft_hooks_restore_unprepared(from, to);
    retire(game, from);
    return true;
}

void weft_game_refuse_old_commands(const WeftGame *game)
{
    if (weft_old_buffers_drain(game->old_buffers))
        game->on_error(
            WEFT_ERROR_MISUSE,
            "cannot apply commands from a buffer that was made before a reload; make it again in `bind`",
            game->manager->user);
}

void weft_game_stop(WeftGame *game)
{
    weft_program_stop(game->program, game->manager);
    weft_old_buffers_release(&game->old_buffers);
}
