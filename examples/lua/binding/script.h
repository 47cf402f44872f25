/* Lua 5.4 for a world of any schema. Scripts get the global table `weft`. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include <weft/extension.h>
#include <weft/reflect.h>

typedef struct Script Script;

/* `report` hears of each error in a script. NULL when out of memory. */
Script *script_open(WeftManager *manager, void (*report)(const char *message));

/* Runs a file, which gets `argument` as its `...`. False after an error; what it did until then stays. */
bool script_run(Script *script, const char *path, const char *argument);

/* Runs a file that declares data, before there is a world. False after an error; what it declared stays. */
bool script_declare(WeftExtension *extension, const char *path, void (*report)(const char *message));

/* Ends its systems and listeners. Call it before the world is destroyed, and outside any update. */
void script_close(Script *script);

#endif
