/* A mod is a folder. It has mod.lua, which peers must share, or local.lua, which they need not, or both. It
 * may declare data in declare.lua, in a packed mod.scene, or in both. */
#ifndef MODS_H
#define MODS_H

#include "script.h"

/* Before the world is made. False after an error: then make a new extension, without that mod. */
bool mod_declare(WeftExtension *extension, const char *folder, void (*report)(const char *message));

/* Runs mod.lua and local.lua, which get the path of mod.scene. NULL after an error. Close it with
 * script_close. */
Script *mod_start(WeftManager *manager, const char *folder, void (*report)(const char *message));

#endif
