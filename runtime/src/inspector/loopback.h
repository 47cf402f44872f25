/* The default transport: a socket on 127.0.0.1, and a file that tells `weft inspect` its port and token. */
#ifndef WEFT_INSPECTOR_LOOPBACK_H
#define WEFT_INSPECTOR_LOOPBACK_H

#include "base/platform/platform.h"

#include <weft/inspector.h>

#if (defined(WEFT_ON_POSIX) || defined(WEFT_ON_WINDOWS)) && !defined(__EMSCRIPTEN__) && \
    !defined(WEFT_NO_FILES)
#define WEFT_HAS_LOOPBACK
#endif

/* Start it zeroed. */
typedef struct WeftLoopback {
    bool is_open;
    intptr_t listener;
    intptr_t peer;
    char path[WEFT_PATH_SIZE];
    char fault[512];
} WeftLoopback;

/* Returns NULL, or else what failed. `directory` may be NULL. */
const char *weft_loopback_open(WeftLoopback *loopback, WeftInspectorTransport *transport,
                               const char *directory, const char *token, const char *name);
void weft_loopback_close(WeftLoopback *loopback);

/* ---- What it asks of the operating system: posix.c and windows.c. A socket of -1 is a failure. None waits,
 * and no child process inherits one. */

intptr_t weft_socket_listen(unsigned *port);
intptr_t weft_socket_accept(intptr_t listener);
ptrdiff_t weft_socket_receive(intptr_t socket, void *bytes, size_t size);
ptrdiff_t weft_socket_send(intptr_t socket, const void *bytes, size_t size);
void weft_socket_close(intptr_t socket);

/* The variable that names the user's own directory, and the place for the games' files below that. */
extern const char weft_home_variable[];
extern const char weft_games_directory[];

/* In UTF-8. False if it is unset, empty or too long. */
bool weft_environment(const char *name, char value[WEFT_PATH_SIZE]);
void weft_program_name(char *name, size_t size);
/* One level. That it is there already is no failure; any other shows when the file is written. */
void weft_make_directory(const char *path);
/* Makes a new file that only the user can read. A failure sets errno. */
bool weft_write_private_file(const char *path, const char *text);

#endif
