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

WeftStatus weft_world_load(WeftManager *manager, const WeftLoader *const *modules, const char *path)
{
    WeftLoad load = {.manager = manager, .modules = modules, .path = path ? path : ""};
    if (!weft_require_idle(manager, "load"))
        return WEFT_ERROR_MISUSE;
    FILE *file = weft_file_open(load.path, WEFT_FILE_READ);
    if (!file) {
        unreadable(&load, strerror(errno));
        return load.status;
    }
    unsigned char *bytes = NULL;
    uint64_t size = 0;
    bool whole = read_file(&load, file, &bytes, &size);
    (void)fclose(file);
    if (whole)
        weft_load_save(&load, bytes, (size_t)size);
    weft_release(manager->memory, bytes);
    return load.status;
}
