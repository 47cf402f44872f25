/* The life of a game that is written as a GameWorld_Program. */
#include "world/extended.h"

#include <stdlib.h>
#include <weft/internal/modules/program.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

static WeftManager *create_world(const WeftProgram *program, WeftWorldDesc desc, int argc, char **argv)
{
    if (!program->extend || !*program->extend)
        return program->create(&desc);
    WeftExtension *extension = (*program->extend)(argc, argv);
    if (!extension)
        return NULL;
    desc.extension = extension;
    WeftManager *manager = program->create(&desc);
    weft_extension_ops(extension)->destroy(extension);
    return manager;
}

WeftManager *weft_program_start(const WeftProgram *program, const WeftWorldDesc *desc, int argc, char **argv)
{
    WeftManager *manager = create_world(program, *desc, argc, argv);
    if (!manager)
        return NULL;
    program->bind(manager);
    if (program->start(manager, argc, argv))
        return manager;
    weft_world_destroy(manager);
    return NULL;
}

void weft_program_stop(const WeftProgram *program, WeftManager *manager)
{
    program->stop(manager);
    weft_world_destroy(manager);
}

#ifdef __EMSCRIPTEN__

static const WeftProgram *running; /* a page has one frame loop */

static void run_frame(void *manager)
{
    if (running->frame(manager))
        return;
    emscripten_cancel_main_loop();
    weft_program_stop(running, manager);
}

static void run_frames(const WeftProgram *program, WeftManager *manager)
{
    running = program;
    emscripten_set_main_loop_arg(run_frame, manager, 0, false);
}

#else

static void run_frames(const WeftProgram *program, WeftManager *manager)
{
    while (program->frame(manager))
        continue;
    weft_program_stop(program, manager);
}

#endif

int weft_program_run(const WeftProgram *program, int argc, char **argv)
{
    WeftManager *manager = weft_program_start(program, program->desc, argc, argv);
    if (!manager)
        return EXIT_FAILURE;
    run_frames(program, manager);
    return EXIT_SUCCESS;
}
