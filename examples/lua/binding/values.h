/* Values of any schema, to Lua and back. A mistake raises a Lua error. */
#ifndef LUA_VALUES_H
#define LUA_VALUES_H

#include <lua.h>
#include <weft/reflect.h>

/* Pushes a copy: a table of fields; for a list, an array or a string. Opaque fields are left out. */
void push_value(lua_State *lua, const WeftType *type, const void *value);

/* The same for a row of a table, which is no list even if its only field is. */
void push_fields(lua_State *lua, const WeftType *type, const void *value);

/* One field, which is at `from`. */
void push_field(lua_State *lua, const WeftField *field, const void *from);

/* Pushes false for WEFT_NO_ENTITY. */
void push_entity(lua_State *lua, WeftEntity entity);
WeftEntity check_entity(lua_State *lua, int index);

/* Writes what is at `index` to one field, which is at `to`. */
void take_field(lua_State *lua, int index, const WeftField *field, void *to);

/* The length of the array on top of the stack. */
size_t take_array(lua_State *lua, const char *name);

/* Pushes zeroed memory, which Lua frees even if an error follows. */
char *push_memory(lua_State *lua, size_t size, size_t align);

/* These two make a C value from what is at `index`, in memory that they leave on the stack. */

/* Fields that the table lacks come from `start`, or from the defaults if that is NULL. A list is made whole.
 */
void *check_value(lua_State *lua, int index, const WeftType *type, const void *start);
void *check_field(lua_State *lua, int index, const WeftField *field);

#endif
