/* Functions that read and write chosen fields of one component. Names are looked up once, and no table is
 * made.
 */
#include "binding.h"

#include <string.h>

typedef struct Chosen {
    const WeftField *field;
    size_t offset; /* in the component */
} Chosen;

/* The upvalue of both functions. */
typedef struct Choice {
    WeftManager *manager;
    WeftComponentId id;
    const WeftType *type;
    int count;
    Chosen fields[];
} Choice;

static int read_fields(lua_State *lua)
{
    const Choice *choice = lua_touserdata(lua, lua_upvalueindex(1));
    const char *value = weft_component_peek(choice->manager, check_entity(lua, 1), choice->id);
    if (!value) {
        lua_pushnil(lua);
        return 1;
    }
    for (int i = 0; i < choice->count; i++)
        push_field(lua, choice->fields[i].field, value + choice->fields[i].offset);
    return choice->count;
}

static int write_fields(lua_State *lua)
{
    const Choice *choice = lua_touserdata(lua, lua_upvalueindex(1));
    const WeftType *type = choice->type;
    WeftEntity entity = check_entity(lua, 1);
    luaL_argcheck(lua, lua_gettop(lua) == choice->count + 1, 1, "one value must follow for each field");

    /* It writes a copy, so that a wrong value changes nothing, and hooks and indexes hear of a right one. */
    _Alignas(16) char small[256];
    char *value =
        type->size <= sizeof small && type->align <= 16 ? small : push_memory(lua, type->size, type->align);
    const void *start = weft_component_peek(choice->manager, entity, choice->id);
    if (start || type->defaults)
        memcpy(value, start ? start : type->defaults, type->size);
    else
        memset(value, 0, type->size);
    for (int i = 0; i < choice->count; i++)
        take_field(lua, i + 2, choice->fields[i].field, value + choice->fields[i].offset);
    lua_pushboolean(lua, weft_component_set(choice->manager, entity, choice->id, value));
    return 1;
}

/* The path at `index` is a field's name, or goes into structs, as "tint.rgba" does. */
static Chosen check_path(lua_State *lua, int index, const WeftType *type)
{
    Chosen chosen = {NULL, 0};
    for (const char *rest = luaL_checkstring(lua, index);; rest++) {
        size_t length = strcspn(rest, ".");
        const char *name = lua_pushlstring(lua, rest, length);
        chosen.field = weft_field_find(type, name);
        if (!chosen.field || chosen.field->kind == WEFT_KIND_LIST) {
            luaL_error(lua, "%s has no field '%s'", type->name, name);
            return chosen;
        }
        chosen.offset += chosen.field->offset;
        rest += length;
        if (*rest && (chosen.field->kind != WEFT_KIND_STRUCT || chosen.field->shape))
            luaL_error(lua, "%s has no fields", name);
        lua_pop(lua, 1);
        if (!*rest)
            return chosen;
        type = chosen.field->type;
    }
}

/* weft.fields(name, field...) gives read(entity), and write(entity, value...) */
static int fields(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftComponentId id = check_id(lua, 1, weft_component_find, WEFT_NO_COMPONENT, "component");
    luaL_argcheck(lua, weft_component_kind(manager, id) == WEFT_COMPONENT_DATA, 1, "it has no fields");
    luaL_checkany(lua, 2);
    int count = lua_gettop(lua) - 1;
    /* A C function may push that many results without asking for room. */
    luaL_argcheck(lua, count <= LUA_MINSTACK - 4, LUA_MINSTACK - 2, "too many fields");
    Choice *choice = lua_newuserdatauv(lua, sizeof *choice + (size_t)count * sizeof(Chosen), 0);
    *choice = (Choice){manager, id, weft_component_type(manager, id), count};
    for (int i = 0; i < count; i++)
        choice->fields[i] = check_path(lua, i + 2, choice->type);
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, read_fields, 1);
    lua_insert(lua, -2);
    lua_pushcclosure(lua, write_fields, 1);
    return 2;
}

const luaL_Reg field_functions[] = {{"fields", fields}, {NULL, NULL}};
