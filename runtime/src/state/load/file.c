/* Reading a save from a file. Only one whose header is sound is brought into memory. */
#include "base/memory.h"
#include "state/load/load.h"

#include <errno.h>

static bool unreadable(WeftLoad *load, const char *cause)
{
    return weft_load_fail(load, WEFT_ERROR_FILE, "%s", cause);
}

static bool read_exactly(WeftLoad *load, FILE *file, unsigned char *bytes, size_t size)
{
    return fread(bytes, 1, size, file) == size ||
           unreadable(load, ferror(file) ? strerror(errno) : "the file shrank while it was read");
}

static bool read_file(WeftLoad *load, FILE *file, unsigned char **bytes, uint64_t *size)
{
    unsigned char header[WEFT_HEADER_SIZE];
    if (!weft_file_size(file, size))
        return unreadable(load, strerror(errno));
    if (!read_exactly(load, file, header, *size < sizeof header ? (size_t)*size : sizeof header) ||
        !weft_load_header(load, header, *size))
        return false;
    *bytes = *size <= SIZE_MAX / 2 ? weft_allocate(load->manager->memory, (size_t)*size, 0) : NULL;
    if (!*bytes)
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for reading the file");
    memcpy(*bytes, header, sizeof header);
    return read_exactly(load, file, *bytes + sizeof header, (size_t)*size - sizeof header);
}

bool weft_load_file(WeftLoad *load, unsigned char **bytes, size_t *size)
{
    FILE *file = weft_file_open(load->path, WEFT_FILE_READ);
    if (!file)
        return unreadable(load, strerror(errno));
    uint64_t length = 0;
    bool whole = read_file(load, file, bytes, &length);
    (void)fclose(file);
    *size = (size_t)length;
    return whole;
}

WeftStatus weft_world_load(WeftManager *manager, const WeftLoader *const *modules, const char *path)
{
    WeftLoad load = {
        .kind = &weft_save_file, .manager = manager, .modules = modules, .path = path ? path : ""};
    if (!weft_require_idle(manager, "load"))
        return WEFT_ERROR_MISUSE;
    unsigned char *bytes = NULL;
    size_t size = 0;
    if (weft_load_file(&load, &bytes, &size))
        weft_load_save(&load, bytes, size);
    weft_release(manager->memory, bytes);
    return load.status;
}
