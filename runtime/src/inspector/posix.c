/* The inspector's sockets and file on Linux, macOS and other POSIX systems. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): it must come before any header */
#endif

#include "inspector/loopback.h"

#if defined(WEFT_HAS_LOOPBACK) && defined(WEFT_ON_POSIX)

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

const char weft_home_variable[] = "HOME";
const char weft_games_directory[] = "/.cache/weft/games";

static int without_waiting(int socket)
{
    if (socket == -1 || (fcntl(socket, F_SETFL, O_NONBLOCK) == 0 && fcntl(socket, F_SETFD, FD_CLOEXEC) == 0))
        return socket;
    close(socket);
    return -1;
}

intptr_t weft_socket_listen(unsigned *port)
{
    union {
        struct sockaddr_in inet;
        struct sockaddr any;
    } address = {.inet = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address.inet;
    int listener = without_waiting(socket(AF_INET, SOCK_STREAM, 0));
    if (listener == -1)
        return -1;
    if (bind(listener, &address.any, size) || listen(listener, 8) ||
        getsockname(listener, &address.any, &size)) {
        close(listener);
        return -1;
    }
    *port = ntohs(address.inet.sin_port);
    return listener;
}

intptr_t weft_socket_accept(intptr_t listener)
{
    int peer = without_waiting(accept((int)listener, NULL, NULL)), on = 1;
    if (peer != -1)
        (void)setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return peer;
}

static ptrdiff_t moved(ssize_t count)
{
    return count >= 0 ? count : errno == EAGAIN || errno == EINTR ? 0 : -1;
}

ptrdiff_t weft_socket_receive(intptr_t socket, void *bytes, size_t size)
{
    ssize_t count = recv((int)socket, bytes, size, 0);
    return count ? moved(count) : -1;
}

ptrdiff_t weft_socket_send(intptr_t socket, const void *bytes, size_t size)
{
    return moved(send((int)socket, bytes, size, MSG_NOSIGNAL));
}

void weft_socket_close(intptr_t socket)
{
    close((int)socket);
}

bool weft_environment(const char *name, char value[WEFT_PATH_SIZE])
{
    const char *found = getenv(name);
    return found && *found && snprintf(value, WEFT_PATH_SIZE, "%s", found) < WEFT_PATH_SIZE;
}

void weft_program_name(char *name, size_t size)
{
#if defined(__APPLE__) || defined(__ANDROID__) || defined(__FreeBSD__) || defined(__NetBSD__) || \
    defined(__OpenBSD__)
    (void)snprintf(name, size, "%s", getprogname());
#elif defined(__linux__)
    (void)snprintf(name, size, "%s", program_invocation_short_name);
#else
    (void)snprintf(name, size, "game");
#endif
}

void weft_make_directory(const char *path)
{
    (void)mkdir(path, S_IRWXU);
}

bool weft_write_private_file(const char *path, const char *text)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file == -1)
        return false;
    errno = ENOSPC;
    bool written = write(file, text, strlen(text)) == (ssize_t)strlen(text);
    int cause = errno;
    close(file);
    if (!written)
        unlink(path);
    errno = cause;
    return written;
}

#endif
