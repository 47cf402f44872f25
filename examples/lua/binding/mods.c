#include "mods.h"

#include <stdio.h>
#include <string.h>

typedef struct Path {
    char text[FILENAME_MAX];
} Path;

/* Empty if it is too long, so that opening it fails. */
static Path path_in(const char *folder, const char *name)
{
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text)
        path.text[0] = 0;
    return path;
}

static bool is_missing(const Path *path)
{
    FILE *file = fopen(path->text, "rb");
    if (file)
        (void)fclose(file);
    return !file && path->text[0];
}

bool mod_declare(WeftExtension *extension, const char *folder, void (*report)(const char *message))
{
    const char *slash = strrchr(folder, '/');
    Path scene = path_in(folder, "mod.scene");
    Path script = path_in(folder, "declare.lua");
    return weft_extension_set_mod(extension, slash ? slash + 1 : folder) == WEFT_OK &&
           (is_missing(&scene) || weft_extension_add_scene(extension, scene.text) == WEFT_OK) &&
           (is_missing(&script) || script_declare(extension, script.text, report));
}

Script *mod_start(WeftManager *manager, const char *folder, void (*report)(const char *message))
{
    Path scene = path_in(folder, "mod.scene");
    Path code = path_in(folder, "mod.lua");
    Script *script = script_open(manager, report);
    if (!script || script_run(script, code.text, scene.text))
        return script;
    script_close(script);
    return NULL;
}
