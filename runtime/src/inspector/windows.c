/* The inspector's sockets and file on Windows. */
#include "inspector/loopback.h"

#if defined(WEFT_HAS_LOOPBACK) && defined(WEFT_ON_WINDOWS)

#include <errno.h>
#include <string.h>
#include <winsock2.h>
/* These need what that one has declared. */
#include <sddl.h>
#include <windows.h>

const char weft_home_variable[] = "LOCALAPPDATA";
const char weft_games_directory[] = "/weft/games";

static intptr_t without_waiting(SOCKET socket)
{
    u_long on = 1;
    if (socket == INVALID_SOCKET)
        return -1;
    SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
    if (ioctlsocket(socket, (long)FIONBIO, &on) == 0)
        return (intptr_t)socket;
    closesocket(socket);
    return -1;
}

static bool switch_on(intptr_t socket, int level, int option)
{
    BOOL on = TRUE;
    return setsockopt((SOCKET)socket, level, option, (const char *)&on, sizeof on) == 0;
}

/* Winsock stays started: the game may be using it too. */
intptr_t weft_socket_listen(unsigned *port)
{
    WSADATA data;
    struct sockaddr_in address = {.sin_family = AF_INET};
    int size = sizeof address;
    intptr_t listener =
        WSAStartup(MAKEWORD(2, 2), &data) ? -1 : without_waiting(socket(AF_INET, SOCK_STREAM, 0));
    if (listener == -1)
        return -1;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    /* Without the option, another program could bind the same port. */
    if (!switch_on(listener, SOL_SOCKET, (int)SO_EXCLUSIVEADDRUSE) ||
        bind((SOCKET)listener, (struct sockaddr *)&address, size) || listen((SOCKET)listener, 8) ||
        getsockname((SOCKET)listener, (struct sockaddr *)&address, &size)) {
        weft_socket_close(listener);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

intptr_t weft_socket_accept(intptr_t listener)
{
    intptr_t peer = without_waiting(accept((SOCKET)listener, NULL, NULL));
    if (peer != -1)
        switch_on(peer, IPPROTO_TCP, TCP_NODELAY);
    return peer;
}

static ptrdiff_t moved(int count)
{
    return count >= 0 ? count : WSAGetLastError() == WSAEWOULDBLOCK ? 0 : -1;
}

ptrdiff_t weft_socket_receive(intptr_t socket, void *bytes, size_t size)
{
    int count = recv((SOCKET)socket, bytes, (int)size, 0);
    return count ? moved(count) : -1;
}

ptrdiff_t weft_socket_send(intptr_t socket, const void *bytes, size_t size)
{
    return moved(send((SOCKET)socket, bytes, (int)size, 0));
}

void weft_socket_close(intptr_t socket)
{
    closesocket((SOCKET)socket);
}

static bool to_utf16(const char *text, wchar_t wide[WEFT_PATH_SIZE])
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, WEFT_PATH_SIZE) != 0;
}

bool weft_environment(const char *name, char value[WEFT_PATH_SIZE])
{
    wchar_t wide[2][WEFT_PATH_SIZE];
    DWORD length = to_utf16(name, wide[0]) ? GetEnvironmentVariableW(wide[0], wide[1], WEFT_PATH_SIZE) : 0;
    return length && length < WEFT_PATH_SIZE &&
           WideCharToMultiByte(CP_UTF8, 0, wide[1], -1, value, WEFT_PATH_SIZE, NULL, NULL);
}

void weft_program_name(char *name, size_t size)
{
    wchar_t path[WEFT_PATH_SIZE] = L"";
    GetModuleFileNameW(NULL, path, WEFT_PATH_SIZE - 1);
    const wchar_t *slash = wcsrchr(path, L'\\');
    WideCharToMultiByte(CP_UTF8, 0, slash ? slash + 1 : path, -1, name, (int)size - 1, NULL, NULL);
    name[size - 1] = '\0';
}

void weft_make_directory(const char *path)
{
    wchar_t wide[WEFT_PATH_SIZE];
    if (to_utf16(path, wide))
        CreateDirectoryW(wide, NULL);
}

/* All rights for the process's user, and none that are inherited. Free it with LocalFree. */
static PSECURITY_DESCRIPTOR for_the_user_alone(void)
{
    union {
        TOKEN_USER token;
        unsigned char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    HANDLE process;
    DWORD size;
    char *sid = NULL, text[512];
    PSECURITY_DESCRIPTOR descriptor = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &process))
        return NULL;
    if (GetTokenInformation(process, TokenUser, &user, sizeof user, &size) &&
        ConvertSidToStringSidA(user.token.User.Sid, &sid)) {
        (void)snprintf(text, sizeof text, "O:%sD:P(A;;FA;;;%s)", sid, sid);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &descriptor, NULL);
    }
    LocalFree(sid);
    CloseHandle(process);
    return descriptor;
}

bool weft_write_private_file(const char *path, const char *text)
{
    wchar_t wide[WEFT_PATH_SIZE];
    SECURITY_ATTRIBUTES rights = {sizeof rights, for_the_user_alone(), FALSE};
    HANDLE file = rights.lpSecurityDescriptor && to_utf16(path, wide)
                      ? CreateFileW(wide, GENERIC_WRITE, FILE_SHARE_READ, &rights, CREATE_NEW,
                                    FILE_ATTRIBUTE_NORMAL, NULL)
                      : INVALID_HANDLE_VALUE;
    int cause = GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    DWORD count = 0;
    LocalFree(rights.lpSecurityDescriptor);
    if (file == INVALID_HANDLE_VALUE) {
        errno = cause;
        return false;
    }
    bool written = WriteFile(file, text, (DWORD)strlen(text), &count, NULL) && count == strlen(text);
    CloseHandle(file);
    if (!written)
        DeleteFileW(wide);
    errno = EIO;
    return written;
}

#endif
