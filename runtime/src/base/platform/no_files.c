/* A build without files: none opens, so the other calls are never reached. */
#include "base/platform/platform.h"

#ifdef WEFT_NO_FILES

#include <errno.h>

FILE *weft_file_open(const char *path, WeftFileMode mode)
{
    (void)path;
    (void)mode;
    errno = ENOSYS;
    return NULL;
}

bool weft_file_size(FILE *file, uint64_t *size)
{
    (void)file;
    (void)size;
    return false;
}

bool weft_file_sync(FILE *file)
{
    (void)file;
    return false;
}

bool weft_file_replace(const char *from, const char *to)
{
    (void)from;
    (void)to;
    return false;
}

void weft_file_remove(const char *path)
{
    (void)path;
}

#endif
