/* What the binding's files share. */
#ifndef BINDING_H
#define BINDING_H

#include "script.h"
#include "values.h"

#include <lauxlib.h>

struct Script {
    lua_State *lua;
    WeftManager *manager;
    WeftExtension *extension; /* in the place of the manager, for a script that declares */
    void (*report)(const char *message);
    struct Handler *handlers; /* of its systems and listeners */
    int component_ids;        /* the registry's key of a table from each name used so far to its id */
    bool closing;
};

static inline Script *script_of(lua_State *lua)
{
    return *(Script **)lua_getextraspace(lua);
}

static inline WeftManager *manager_of(lua_State *lua)
{
    return script_of(lua)->manager;
}

/* Calls `function` with the light userdata `data`. An error is reported, and gives false. Weft's own code is
 * never between the error and this call, so the world is left in order. */
bool script_protect(Script *script, lua_CFunction function, void *data);

/* The id of the name at `index`. `find` is one of the weft_..._find calls, and gives `none` for a wrong name.
 */
uint32_t check_id(lua_State *lua, int index, uint32_t (*find)(const WeftManager *, const char *),
                  uint32_t none, const char *noun);

/* Raises an error if the table has a key that is not among these, which NULL ends. `index` is positive. */
void check_keys(lua_State *lua, int index, const char *const *keys, const char *noun);

/* A name, or a table with the arrays of names `all`, `any` and `none`. */
WeftFamilyId check_family(lua_State *lua, int index);

void handlers_end(Script *script);

/* The functions of the table `weft`. */
extern const luaL_Reg data_functions[];
extern const luaL_Reg declaring_functions[];
extern const luaL_Reg field_functions[];
extern const luaL_Reg handler_functions[];
extern const luaL_Reg maths_functions[];
extern const luaL_Reg state_functions[];

#endif
