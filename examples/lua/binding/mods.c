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

/* So that peers compare it, whatever its line ends. A script that cannot be read is reported when it is run.
 */
static bool add_code(WeftExtension *extension, const Path *path)
{
    char part[1 << 14];
    FILE *file = fopen(path->text, "rb");
    bool ok = true;
    for (int byte = 0; ok && file && byte != EOF;) {
        size_t size = 0;
        while (size < sizeof part && (byte = getc(file)) != EOF) {
            if (byte != '\r')
                part[size++] = (char)byte;
        }
        ok = weft_extension_add_code(extension, part, size) == WEFT_OK;
    }
    if (file)
        (void)fclose(file);
    return ok;
}

bool mod_declare(WeftExtension *extension, const char *folder, void (*report)(const char *message))
{
    const char *slash = strrchr(folder, '/');
    Path scene = path_in(folder, "mod.scene");
    Path script = path_in(folder, "declare.lua");
    Path code = path_in(folder, "mod.lua");
    return weft_extension_set_mod(extension, slash ? slash + 1 : folder) == WEFT_OK &&
           add_code(extension, &code) &&
           (is_missing(&scene) || weft_extension_add_scene(extension, scene.text) == WEFT_OK) &&
           (is_missing(&script) || script_declare(extension, script.text, report));
}

Script *mod_start(WeftManager *manager, const char *folder, void (*report)(const char *message))
{
    Path scene = path_in(folder, "mod.scene");
    Path code = path_in(folder, "mod.lua");
    Path local = path_in(folder, "local.lua");
    bool has_local = !is_missing(&local);
    Script *script = script_open(manager, report);
    if (!script || (((has_local && is_missing(&code)) || script_run(script, code.text, scene.text)) &&
                    (!has_local || script_run(script, local.text, scene.text))))
        return script;
    script_close(script);
    return NULL;
}
