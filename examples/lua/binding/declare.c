/* Declaring a mod's data from Lua. There is no world yet, so these are all the functions that the script has.
 */
#include "binding.h"

#include <stdio.h>
#include <string.h>

/* The descs point into Lua's memory, which this table holds on to until the call ends. */
enum { DECLARATION = 1, KEPT = 2 };

/* Each thing that is kept takes at least this much of the extension. */
enum { LEAST_BYTES = 12 };

/* Pops the top of the stack, and keeps it. Tables may be shared, so a few can describe any amount. */
static void keep(lua_State *lua)
{
    lua_Integer count = (lua_Integer)lua_rawlen(lua, KEPT);
    if (count > WEFT_EXTENSION_MAX_BYTES / LEAST_BYTES)
        luaL_error(lua, "its description has more than %d bytes", WEFT_EXTENSION_MAX_BYTES);
    lua_rawseti(lua, KEPT, count + 1);
}

static void *kept_array(lua_State *lua, size_t count, size_t size)
{
    void *array = push_memory(lua, count * size, sizeof(uint64_t));
    keep(lua);
    return array;
}

/* Pops a string, or nil. */
static const char *pop_text(lua_State *lua, const char *what)
{
    if (!lua_isnil(lua, -1) && lua_type(lua, -1) != LUA_TSTRING)
        luaL_error(lua, "%s must be a string, not a %s", what, luaL_typename(lua, -1));
    size_t length;
    const char *text = lua_tolstring(lua, -1, &length);
    if (text && strlen(text) != length)
        luaL_error(lua, "%s cannot hold a zero byte", what);
    keep(lua);
    return text;
}

static const char *text_option(lua_State *lua, int table, const char *key)
{
    lua_getfield(lua, table, key);
    return pop_text(lua, key);
}

/* Pops a number or a boolean, or nil, which leaves `to` alone. */
static void pop_into(lua_State *lua, const char *what, WeftKind kind, void *to, size_t size)
{
    if (!lua_isnil(lua, -1))
        take_field(lua, -1, &(WeftField){.name = what, .kind = kind, .size = size}, to);
    lua_pop(lua, 1);
}

static bool flag_option(lua_State *lua, int table, const char *key)
{
    bool flag = false;
    lua_getfield(lua, table, key);
    pop_into(lua, key, WEFT_KIND_BOOL, &flag, sizeof flag);
    return flag;
}

static uint32_t count_option(lua_State *lua, int table, const char *key)
{
    uint32_t count = 0;
    lua_getfield(lua, table, key);
    pop_into(lua, key, WEFT_KIND_U32, &count, sizeof count);
    return count;
}

/* Pushes an array, and returns its length. One value stands for an array of it, and nil for an empty one. */
static size_t push_array_option(lua_State *lua, int table, const char *key)
{
    if (lua_getfield(lua, table, key) != LUA_TTABLE) {
        lua_newtable(lua);
        lua_insert(lua, -2);
        lua_rawseti(lua, -2, 1);
    }
    return take_array(lua, key);
}

static const char *const *former_names(lua_State *lua, int table)
{
    size_t count = push_array_option(lua, table, "renamed_from");
    const char **names = (const char **)kept_array(lua, count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        names[i] = pop_text(lua, "renamed_from");
    }
    lua_pop(lua, 1);
    return count ? names : NULL;
}

/* Each value is a name, or a table with `name` and `renamed_from`. NULL if there are none. */
static const WeftEnumDesc *enum_option(lua_State *lua, int table)
{
    size_t count = push_array_option(lua, table, "values");
    WeftEnumValueDesc *values = kept_array(lua, count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(lua, -1, (lua_Integer)i + 1) != LUA_TTABLE) {
            values[i].name = pop_text(lua, "a value");
            continue;
        }
        int value = lua_gettop(lua);
        check_keys(lua, value, (const char *const[]){"name", "renamed_from", NULL}, "a value");
        values[i] = (WeftEnumValueDesc){text_option(lua, value, "name"), former_names(lua, value)};
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    WeftEnumDesc *desc = kept_array(lua, 1, sizeof *desc);
    *desc = (WeftEnumDesc){NULL, values, count};
    return count ? desc : NULL;
}

/* As weft_entity_parse takes it. A string is that already, unless it is the text of one string or char. */
static const char *default_option(lua_State *lua, int table, const WeftFieldDesc *field)
{
    int type = lua_getfield(lua, table, "default");
    if (type == LUA_TNUMBER && !lua_isinteger(lua, -1)) {
        char digits[32];
        (void)snprintf(digits, sizeof digits, "%.17g", (double)lua_tonumber(lua, -1));
        luaL_gsub(lua, digits, ",", "."); /* whatever the locale */
    } else if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        luaL_tolstring(lua, -1, NULL);
    } else if (type == LUA_TSTRING && !field->shape[0] &&
               (field->kind == WEFT_KIND_STRING || field->kind == WEFT_KIND_CHAR)) {
        const char *quote = field->kind == WEFT_KIND_STRING ? "\"" : "'";
        const char *escaped = field->kind == WEFT_KIND_STRING ? "\\\"" : "\\'";
        lua_pushfstring(
            lua, "%s%s%s", quote,
            luaL_gsub(lua, luaL_gsub(lua, pop_text(lua, "default"), "\\", "\\\\"), quote, escaped), quote);
    }
    return pop_text(lua, "default");
}

static WeftReplicate replicate_option(lua_State *lua, int table)
{
    static const char *const audiences[] = {"none", "all", "owner", "server"};
    const char *name = text_option(lua, table, "replicate");
    for (size_t audience = 0; audience < sizeof audiences / sizeof *audiences; audience++) {
        if (!name || strcmp(audiences[audience], name) == 0)
            return (WeftReplicate)audience;
    }
    return (WeftReplicate)luaL_error(lua, "replicate is none, all, owner or server, not '%s'", name);
}

static WeftKind kind_option(lua_State *lua, int table)
{
    static const char *const names[] = {"bool", "char",   "i8",  "i16",   "i32", "i64",      "u8",
                                        "u16",  "u32",    "u64", "f32",   "f64", "entity",   "string",
                                        "enum", "struct", NULL,  "flags", NULL,  "reference"};
    const char *name = text_option(lua, table, "type");
    for (size_t kind = 0; name && kind < sizeof names / sizeof *names; kind++) {
        if (names[kind] && strcmp(names[kind], name) == 0)
            return (WeftKind)kind;
    }
    return (WeftKind)(name ? luaL_error(lua, "there is no type '%s'", name)
                           : luaL_error(lua, "a field needs a type"));
}

static const WeftFieldDesc *fields_option(lua_State *lua, int table, size_t *count, int depth);

/* The field is on top of the stack, and is popped. */
static WeftFieldDesc pop_field(lua_State *lua, int depth)
{
    static const char *const keys[] = {"name",   "type",  "default",   "renamed_from", "shape", "size",
                                       "values", "table", "transient", "fields",       "step",  "smooth",
                                       "timer",  NULL};
    int table = lua_gettop(lua);
    if (!lua_istable(lua, table))
        luaL_error(lua, "write a field as {name = ..., type = ...}");
    check_keys(lua, table, keys, "a field");
    WeftFieldDesc field = {.name = text_option(lua, table, "name"), .kind = kind_option(lua, table)};
    field.renamed_from = former_names(lua, table);
    field.size = count_option(lua, table, "size");
    field.values = enum_option(lua, table);
    field.table = text_option(lua, table, "table");
    field.transient = flag_option(lua, table, "transient");
    field.smooth = flag_option(lua, table, "smooth");
    field.timer = flag_option(lua, table, "timer");
    lua_getfield(lua, table, "step");
    pop_into(lua, "step", WEFT_KIND_F64, &field.step, sizeof field.step);
    field.fields = fields_option(lua, table, &field.field_count, depth + 1);
    size_t rank = push_array_option(lua, table, "shape");
    if (rank > sizeof field.shape / sizeof *field.shape)
        luaL_error(lua, "an array has too many dimensions");
    for (size_t i = 0; i < rank; i++) {
        uint32_t length = 0;
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        pop_into(lua, "shape", WEFT_KIND_U32, &length, sizeof length);
        if (!length)
            luaL_error(lua, "an array cannot be empty");
        field.shape[i] = length;
    }
    field.initial = default_option(lua, table, &field);
    lua_settop(lua, table - 1);
    return field;
}

static const WeftFieldDesc *fields_option(lua_State *lua, int table, size_t *count, int depth)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    *count = push_array_option(lua, table, "fields");
    if (*count && depth > WEFT_EXTENSION_MAX_DEPTH)
        luaL_error(lua, "structs are nested more than %d deep", WEFT_EXTENSION_MAX_DEPTH);
    WeftFieldDesc *fields = *count ? kept_array(lua, *count, sizeof *fields) : NULL;
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        fields[i] = pop_field(lua, depth);
    }
    lua_pop(lua, 1);
    return fields;
}

/* The extension has said why. */
static int check_status(lua_State *lua, WeftStatus status)
{
    return status == WEFT_OK ? 0 : luaL_error(lua, "the game refused that: %s", weft_status_name(status));
}

static int declare(lua_State *lua, WeftDeclarationKind kind)
{
    static const char *const keys[] = {
        "name",      "fields",  "renamed_from", "local",       "list",      "max", "many",
        "symmetric", "acyclic", "destroys",     "max_sources", "replicate", NULL};
    luaL_checktype(lua, DECLARATION, LUA_TTABLE);
    check_keys(lua, DECLARATION, keys, "a declaration");
    lua_settop(lua, DECLARATION);
    lua_newtable(lua);
    WeftDeclarationDesc desc = {.kind = kind, .name = text_option(lua, DECLARATION, "name")};
    desc.fields = fields_option(lua, DECLARATION, &desc.field_count, 0);
    desc.renamed_from = former_names(lua, DECLARATION);
    desc.local = flag_option(lua, DECLARATION, "local");
    desc.max = count_option(lua, DECLARATION, "max");
    desc.many = flag_option(lua, DECLARATION, "many");
    desc.symmetric = flag_option(lua, DECLARATION, "symmetric");
    desc.acyclic = flag_option(lua, DECLARATION, "acyclic");
    desc.destroys = flag_option(lua, DECLARATION, "destroys");
    desc.max_sources = count_option(lua, DECLARATION, "max_sources");
    desc.replicate = replicate_option(lua, DECLARATION);
    WeftFieldDesc item;
    if (lua_getfield(lua, DECLARATION, "list") != LUA_TNIL) {
        luaL_argcheck(lua, !desc.fields, DECLARATION, "it has fields or is a list, not both");
        item = pop_field(lua, 0);
        desc.list = true;
        desc.fields = &item;
        desc.field_count = 1;
    }
    return check_status(lua, weft_extension_add(script_of(lua)->extension, &desc));
}

static int declare_component(lua_State *lua)
{
    return declare(lua, WEFT_DECLARE_COMPONENT);
}

static int declare_singleton(lua_State *lua)
{
    return declare(lua, WEFT_DECLARE_SINGLETON);
}

static int declare_event(lua_State *lua)
{
    return declare(lua, WEFT_DECLARE_EVENT);
}

static int declare_relation(lua_State *lua)
{
    return declare(lua, WEFT_DECLARE_RELATION);
}

static int retire(lua_State *lua)
{
    lua_settop(lua, DECLARATION);
    lua_newtable(lua);
    lua_pushvalue(lua, DECLARATION);
    return check_status(lua, weft_extension_retire(script_of(lua)->extension, pop_text(lua, "the name")));
}

const luaL_Reg declaring_functions[] = {
    {"component", declare_component},
    {"singleton", declare_singleton},
    {"event", declare_event},
    {"relation", declare_relation},
    {"retire", retire},
    {NULL, NULL},
};
