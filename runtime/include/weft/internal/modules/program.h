/* Internal. What GAME_MAIN expands to. */
#ifndef WEFT_INTERNAL_MODULES_PROGRAM_H
#define WEFT_INTERNAL_MODULES_PROGRAM_H

#include <weft/internal/world.h>

WEFT_BEGIN_C

/* GameWorld_Program without its types. Only the last member may be NULL. */
typedef struct WeftProgram {
    WeftManager *(*create)(const WeftWorldDesc *desc);
    bool (*start)(WeftManager *manager, int argc, char **argv);
    void (*bind)(WeftManager *manager);
    bool (*frame)(WeftManager *manager);
    void (*stop)(WeftManager *manager);
    const WeftWorldDesc *desc;
    WeftExtension *(*const *extend)(int argc, char **argv); /* the game's member */
} WeftProgram;

/* Makes the world, and calls `bind` and `start`. NULL if that fails. */
WeftManager *weft_program_start(const WeftProgram *program, const WeftWorldDesc *desc, int argc, char **argv);
/* Calls `stop`, and destroys the world. */
void weft_program_stop(const WeftProgram *program, WeftManager *manager);
/* All of an ordinary `main`. In a browser it returns before the first frame. */
int weft_program_run(const WeftProgram *program, int argc, char **argv);

/* The host looks for this name in each build of the game's code. */
#ifdef WEFT_HOT_RELOAD
#define WEFT_MAIN(program)                                         \
    WEFT_BEGIN_C                                                   \
    WEFT_EXPORT extern const WeftProgram *const weft_main_program; \
    const WeftProgram *const weft_main_program = &(program);       \
    WEFT_END_C
#else
#define WEFT_MAIN(program)                               \
    int main(int argc, char **argv)                      \
    {                                                    \
        return weft_program_run(&(program), argc, argv); \
    }
#endif

WEFT_END_C
#endif
