#include "options.h"

#include <stdio.h>
#include <string.h>

enum { PORT = 7770, LAST_SPECTATOR = FIRST_SPECTATOR + 3, MOST_FRAMES = 1000000 };

static const char usage[] =
    "usage: arcade_duo (--host ADDRESS | --join ADDRESS | --watch ADDRESS | --replay FILE) "
    "[OPTION...]\n" LINE_USAGE "  --number N        for a further spectator: 3, 4 or 5\n"
    "  --record FILE     where to write the replay, or '' for none; the host's default is duo.replay\n"
    "  --inspect         let `weft inspect` attach\n"
    "  --headless FRAME  play up to that frame with no window, and write duo-N.bmp\n";

static bool read_option(Options *options, const char *option, const char *value)
{
    static const char *const roles[] = {[HOST] = "--host", [GUEST] = "--join", [FIRST_SPECTATOR] = "--watch"};
    for (long number = HOST; number <= FIRST_SPECTATOR; number++) {
        if (strcmp(option, roles[number]) == 0) {
            options->number = options->number > FIRST_SPECTATOR ? options->number : number;
            return line_read_address(&options->line, value);
        }
    }
    if (strcmp(option, "--number") == 0)
        return line_read_number(value, FIRST_SPECTATOR, LAST_SPECTATOR, &options->number);
    if (strcmp(option, "--headless") == 0)
        return line_read_number(value, 1, MOST_FRAMES, &options->frames);
    if (strcmp(option, "--replay") == 0)
        options->replay = value;
    else if (strcmp(option, "--record") == 0)
        options->record = value;
    else
        return line_read_option(&options->line, option, value);
    return true;
}

bool options_read(Options *options, int argc, char **argv)
{
    *options = (Options){.line = line_on_loopback(PORT), .number = -1};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--inspect") == 0) {
            options->inspect = true;
        } else if (i + 1 < argc && read_option(options, argv[i], argv[i + 1])) {
            i++;
        } else {
            if (strcmp(argv[i], "--help") != 0)
                (void)fprintf(stderr, "arcade_duo: %s is no option, or its value is missing or wrong\n",
                              argv[i]);
            (void)fputs(usage, stderr);
            return false;
        }
    }
    if (!options->record)
        options->record = options->number == HOST ? "duo.replay" : "";
    bool has_one_role = (options->number >= 0) != (options->replay != NULL);
    if (!has_one_role)
        (void)fputs(usage, stderr);
    return has_one_role;
}
