/* Reading packed files, and telling whether one has changed since. A file ends with the checksum of its
 * content, so times play no part. */
#include "base/platform/platform.h"
#include "modules/scenes/scenes.h"
#include "state/checksum.h"
#include "state/load/load.h"

#include <limits.h>

const WeftFileKind weft_scene_file = WEFT_SCENE_FILE("open");

static uint64_t checksum_of(const void *bytes, size_t size)
{
    return weft_checksum_end(weft_checksum_begin(), bytes, size);
}

/* NULL if the world has not read it. */
static WeftReadFile *find_read_file(const WeftManager *manager, const char *path)
{
    const WeftScenes *scenes = (const WeftScenes *)manager->modules[WEFT_MODULE_SCENES];
    uint64_t hash = checksum_of(path, strlen(path));
    for (size_t i = 0; scenes && i < scenes->file_count; i++) {
        if (scenes->files[i].path == hash)
            return &scenes->files[i];
    }
    return NULL;
}

static WeftScenes *make_room_for_files(WeftManager *manager, size_t more)
{
    WeftScenes *scenes = weft_module_join(manager, WEFT_MODULE_SCENES, sizeof *scenes, NULL);
    return scenes && WEFT_GROW_AHEAD(manager, scenes->files, scenes->file_count + more) ? scenes : NULL;
}

/* There is room for it. */
static void remember_file(const char *path, WeftManager *manager, uint64_t checksum, bool accepted)
{
    WeftScenes *scenes = (WeftScenes *)manager->modules[WEFT_MODULE_SCENES];
    WeftReadFile *file = find_read_file(manager, path);
    for (size_t i = 0; accepted && (!file || file->checksum != checksum) && i < scenes->file_count; i++)
        scenes->files[i].may_fit = scenes->files[i].refused;
    *(file ? file : &scenes->files[scenes->file_count++]) =
        (WeftReadFile){.path = checksum_of(path, strlen(path)), .checksum = checksum, .refused = !accepted};
}

bool weft_scene_read_file(WeftLoad *load, WeftSceneReader *read, void *context)
{
    WeftManager *manager = load->manager;
    if (!make_room_for_files(manager, 1))
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for reading the file");
    unsigned char *bytes = NULL;
    size_t size = 0;
    bool is_read = weft_load_file(load, &bytes, &size);
    bool ok = is_read && read(load, bytes, size, context);
    /* A refused file counts too, or a game that polls it would report the same faults again and again. */
    if (ok || (is_read && load->status != WEFT_OK && load->status != WEFT_ERROR_MEMORY)) {
        size -= WEFT_CHECKSUM_SIZE;
        remember_file(load->path, manager, ok ? weft_little_get(bytes + size, 8) : checksum_of(bytes, size),
                      ok);
    }
    weft_release(manager->memory, bytes);
    return ok;
}

void weft_scene_carry_files(const WeftManager *from, WeftManager *to)
{
    const WeftScenes *old = (const WeftScenes *)from->modules[WEFT_MODULE_SCENES];
    WeftScenes *scenes = old ? make_room_for_files(to, old->file_count) : NULL;
    for (size_t i = 0; scenes && i < old->file_count; i++) {
        if (!old->files[i].refused)
            scenes->files[scenes->file_count++] = old->files[i];
    }
}

/* False unless it has a packed scene's header, and the length that this states. */
static bool read_stated_checksum(FILE *file, uint64_t size, uint64_t *checksum)
{
    unsigned char header[WEFT_HEADER_SIZE], end[WEFT_CHECKSUM_SIZE];
    if (size < sizeof header + sizeof end || size > LONG_MAX || !fread(header, sizeof header, 1, file) ||
        memcmp(header, weft_scene_file.magic, WEFT_MAGIC_SIZE) != 0 ||
        weft_little_get(header + WEFT_MAGIC_SIZE, 4) - 1 >= weft_scene_file.version ||
        weft_little_get(header + WEFT_MAGIC_SIZE + 4, 8) != size ||
        fseek(file, (long)(size - sizeof end), SEEK_SET) != 0 || !fread(end, sizeof end, 1, file))
        return false;
    *checksum = weft_little_get(end, 8);
    return true;
}

static bool has_checksum(FILE *file, uint64_t size, uint64_t checksum)
{
    unsigned char part[128 * WEFT_STRIPE];
    WeftChecksum sum = weft_checksum_begin();
    if (fseek(file, 0, SEEK_SET) != 0)
        return false;
    for (size -= WEFT_CHECKSUM_SIZE; size > sizeof part; size -= sizeof part) {
        if (!fread(part, sizeof part, 1, file))
            return false;
        weft_checksum_add(&sum, part, sizeof part);
    }
    return fread(part, (size_t)size, 1, file) && weft_checksum_end(sum, part, (size_t)size) == checksum;
}

bool weft_scene_changed(const WeftManager *manager, const char *path)
{
    FILE *file = path ? weft_file_open(path, WEFT_FILE_READ) : NULL;
    if (!file)
        return false;
    const WeftReadFile *known = find_read_file(manager, path);
    uint64_t size, checksum;
    bool changed = weft_file_size(file, &size) && read_stated_checksum(file, size, &checksum) &&
                   (!known || known->may_fit || known->checksum != checksum) &&
                   has_checksum(file, size, checksum);
    (void)fclose(file);
    return changed;
}
