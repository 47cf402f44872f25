#include "libraries.h"

#ifdef _WIN32
#include <windows.h>

static HWND opened;

void *window_open(void)
{
    return opened = CreateWindowW(L"STATIC", L"Weft", WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0, 320, 240, NULL,
                                  NULL, NULL, NULL);
}

int window_is_open(void *window)
{
    for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);)
        DispatchMessageW(&message);
    return window == opened && IsWindowVisible(opened);
}
#else
static int opened;

void *window_open(void)
{
    opened = 1;
    return &opened;
}

int window_is_open(void *window)
{
    return window == &opened && opened;
}
#endif
