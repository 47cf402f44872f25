/* The command line. */
#ifndef ARCADE_OPTIONS_H
#define ARCADE_OPTIONS_H

#include "line.h"

enum { HOST, GUEST, FIRST_SPECTATOR };

typedef struct Options {
    Line line;
    long number; /* in the session */
    const char *replay;
    const char *record; /* empty for none */
    long frames;        /* to play with no window, or 0 */
    bool inspect;
} Options;

/* False, after printing the usage, if they make no sense. */
bool options_read(Options *options, int argc, char **argv);

#endif
