#include "inspector/loopback.h"

#include "base/random.h"

#include <errno.h>
#include <string.h>

#ifdef WEFT_HAS_LOOPBACK

static bool accept_peer(void *user)
{
    WeftLoopback *loopback = user;
    loopback->peer = weft_socket_accept(loopback->listener);
    return loopback->peer != -1;
}

static ptrdiff_t receive_bytes(void *bytes, size_t size, void *user)
{
    return weft_socket_receive(((WeftLoopback *)user)->peer, bytes, size);
}

/* One call copies no more than a frame has time for. */
static ptrdiff_t send_bytes(const void *bytes, size_t size, void *user)
{
    enum { MOST = 256 << 10 };
    return weft_socket_send(((WeftLoopback *)user)->peer, bytes, size < MOST ? size : MOST);
}

static void disconnect(void *user)
{
    weft_socket_close(((WeftLoopback *)user)->peer);
}

static const char *choose_path(WeftLoopback *loopback, const char *directory)
{
    char value[WEFT_PATH_SIZE];
    const char *below = "";
    if (!directory && !weft_environment("WEFT_INSPECTOR_DIR", value)) {
        if (!weft_environment(weft_home_variable, value))
            return "the user has no directory: set WEFT_INSPECTOR_DIR";
        below = weft_games_directory;
    }
    uint32_t id[2];
    weft_random_bytes(id, sizeof id);
    int length = snprintf(loopback->path, sizeof loopback->path, "%s%s/%08lx%08lx.game",
                          directory ? directory : value, below, (unsigned long)id[0], (unsigned long)id[1]);
    return length < 0 || length >= WEFT_PATH_SIZE ? "the directory's path is too long" : NULL;
}

static void make_directories(char *path)
{
    for (char *end = path + 1; *end; end++) {
        char separator = *end;
        if (separator != '/' && separator != '\\')
            continue;
        *end = '\0';
        weft_make_directory(path);
        *end = separator;
    }
}

const char *weft_loopback_open(WeftLoopback *loopback, WeftInspectorTransport *transport,
                               const char *directory, const char *token, const char *name)
{
    *transport = (WeftInspectorTransport){accept_peer, receive_bytes, send_bytes, disconnect, loopback};
    const char *fault = choose_path(loopback, directory);
    if (fault)
        return fault;
    unsigned port = 0;
    if ((loopback->listener = weft_socket_listen(&port)) == -1)
        return "no socket can listen on 127.0.0.1";
    char text[256];
    (void)snprintf(text, sizeof text, "%u\n%s\n%s\n", port, token, name);
    make_directories(loopback->path);
    loopback->is_open = weft_write_private_file(loopback->path, text);
    if (loopback->is_open)
        return NULL;
    (void)snprintf(loopback->fault, sizeof loopback->fault, "cannot write %.400s: %s", loopback->path,
                   strerror(errno));
    weft_socket_close(loopback->listener);
    return loopback->fault;
}

void weft_loopback_close(WeftLoopback *loopback)
{
    if (!loopback->is_open)
        return;
    weft_file_remove(loopback->path);
    weft_socket_close(loopback->listener);
    loopback->is_open = false;
}

#endif
