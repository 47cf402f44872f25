#include "values.h"

#include "binding.h"

#include <lauxlib.h>
#include <limits.h>
#include <math.h>
#include <string.h>

/* An integer, enum or set of flags of any size. */
typedef union Bits {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} Bits;

static uint64_t get_bits(const void *from, size_t size)
{
    Bits bits;
    memcpy(&bits, from, size);
    return size == 1 ? bits.u8 : size == 2 ? bits.u16 : size == 4 ? bits.u32 : bits.u64;
}

static void put_bits(void *to, size_t size, uint64_t value)
{
    Bits bits = {.u64 = value};
    if (size == 1)
        bits.u8 = (uint8_t)value;
    else if (size == 2)
        bits.u16 = (uint16_t)value;
    else if (size == 4)
        bits.u32 = (uint32_t)value;
    memcpy(to, &bits, size);
}

/* The number that the lowest bytes of `bits` are in this field. Lua has no unsigned integer of 64 bits. */
static lua_Integer integer_of(const WeftField *field, uint64_t bits)
{
    uint64_t top = (uint64_t)1 << (8 * field->size - 1);
    bits &= 2 * top - 1;
    bool is_signed = field->kind >= WEFT_KIND_I8 && field->kind <= WEFT_KIND_I64;
    return (lua_Integer)(is_signed ? (bits ^ top) - top : bits);
}

static const WeftType *item_type(const WeftType *type)
{
    return type->field_count && type->fields->kind == WEFT_KIND_LIST ? type->fields->type : NULL;
}

static bool is_text(const WeftType *item)
{
    return item->fields->kind == WEFT_KIND_CHAR && !item->fields->shape;
}

/* ---- To Lua */

void push_entity(lua_State *lua, WeftEntity entity)
{
    if (entity == WEFT_NO_ENTITY)
        lua_pushboolean(lua, false);
    else
        lua_pushinteger(lua, (lua_Integer)entity);
}

/* Its name, or its number if it has none. */
static void push_enum(lua_State *lua, const WeftField *field, uint64_t bits)
{
    for (size_t i = 0; i < field->type->enumerator_count; i++) {
        if (integer_of(field, (uint64_t)field->type->enumerators[i].value) == integer_of(field, bits)) {
            lua_pushstring(lua, field->type->enumerators[i].name);
            return;
        }
    }
    lua_pushinteger(lua, integer_of(field, bits));
}

static void push_flags(lua_State *lua, const WeftType *type, uint64_t bits)
{
    lua_newtable(lua);
    lua_Integer count = 0;
    for (size_t i = 0; i < type->enumerator_count; i++) {
        if (bits >> type->enumerators[i].value & 1) {
            lua_pushstring(lua, type->enumerators[i].name);
            lua_rawseti(lua, -2, ++count);
        }
    }
}

static void push_list(lua_State *lua, const WeftType *item, const WeftList *list);

static void push_key(lua_State *lua, const WeftField *field, uint64_t id)
{
    const char *key = weft_row_key(manager_of(lua), field->type->table, (WeftRowId)id);
    if (key)
        lua_pushstring(lua, key);
    else
        lua_pushboolean(lua, false);
}

static void push_element(lua_State *lua, const WeftField *field, const char *from)
{
    switch (field->kind) {
    case WEFT_KIND_BOOL:
        lua_pushboolean(lua, *from);
        break;
    case WEFT_KIND_CHAR:
    case WEFT_KIND_STRING: {
        const char *end = memchr(from, 0, field->size);
        lua_pushlstring(lua, from, end ? (size_t)(end - from) : field->size);
        break;
    }
    case WEFT_KIND_F32:
        lua_pushnumber(lua, *(const float *)from);
        break;
    case WEFT_KIND_F64:
        lua_pushnumber(lua, *(const double *)from);
        break;
    case WEFT_KIND_ENTITY:
        push_entity(lua, get_bits(from, field->size));
        break;
    case WEFT_KIND_ENUM:
        push_enum(lua, field, get_bits(from, field->size));
        break;
    case WEFT_KIND_FLAGS:
        push_flags(lua, field->type, get_bits(from, field->size));
        break;
    case WEFT_KIND_STRUCT:
        push_value(lua, field->type, from);
        break;
    case WEFT_KIND_LIST:
        push_list(lua, field->type, (const WeftList *)from);
        break;
    case WEFT_KIND_REFERENCE:
        push_key(lua, field, get_bits(from, field->size));
        break;
    case WEFT_KIND_OPAQUE:
        lua_pushnil(lua);
        break;
    default:
        lua_pushinteger(lua, integer_of(field, get_bits(from, field->size)));
    }
}

/* The `count` elements of a field, which have the dimensions in `shape`. */
static void push_part(lua_State *lua, const WeftField *field, const char *from, const size_t *shape,
                      size_t count)
{
    luaL_checkstack(lua, 4, NULL);
    if (!shape || !*shape || field->kind == WEFT_KIND_OPAQUE) {
        push_element(lua, field, from);
        return;
    }
    lua_createtable(lua, (int)*shape, 0);
    size_t each = count / *shape;
    for (size_t i = 0; i < *shape; i++) {
        push_part(lua, field, from + i * each * field->size, shape + 1, each);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

void push_field(lua_State *lua, const WeftField *field, const void *from)
{
    if (field->shape || field->type)
        push_part(lua, field, from, field->shape, field->count);
    else
        push_element(lua, field, from);
}

static void push_list(lua_State *lua, const WeftType *item, const WeftList *list)
{
    if (is_text(item))
        lua_pushlstring(lua, list->items, list->count);
    else
        lua_createtable(lua, list->count < INT_MAX ? (int)list->count : 0, 0);
    for (size_t i = 0; !is_text(item) && i < list->count; i++) {
        push_part(lua, item->fields, (const char *)list->items + i * item->size, item->fields->shape,
                  item->fields->count);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

/* Both __index and __newindex. The upvalue maps each earlier name of a field to its present one. */
static int use_present_name(lua_State *lua)
{
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL)
        lua_pop(lua, 1);
    else
        lua_replace(lua, 2);
    if (lua_gettop(lua) == 3) {
        lua_rawset(lua, 1);
        return 0;
    }
    lua_rawget(lua, 1);
    return 1;
}

static void push_renaming_metatable(lua_State *lua, const WeftType *type)
{
    lua_createtable(lua, 0, 2);
    lua_newtable(lua);
    for (const WeftField *field = type->fields; field < type->fields + type->field_count; field++) {
        for (const char *const *former = field->former; former && *former; former++) {
            lua_pushstring(lua, field->name);
            lua_setfield(lua, -2, *former);
        }
    }
    lua_pushcclosure(lua, use_present_name, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "__index");
    lua_setfield(lua, -2, "__newindex");
}

/* Lets a script that was written before a field was renamed use the table on top by the old name. The
 * registry keeps one metatable for each type. */
static void accept_former_names(lua_State *lua, const WeftType *type)
{
    size_t first = 0;
    while (first < type->field_count && !type->fields[first].former)
        first++;
    if (first == type->field_count)
        return;
    luaL_checkstack(lua, 4, NULL);
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, type) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_renaming_metatable(lua, type);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, type);
    }
    lua_setmetatable(lua, -2);
}

void push_value(lua_State *lua, const WeftType *type, const void *value)
{
    if (item_type(type))
        push_list(lua, item_type(type), value);
    else
        push_fields(lua, type, value);
}

void push_fields(lua_State *lua, const WeftType *type, const void *value)
{
    lua_createtable(lua, 0, (int)type->field_count);
    for (const WeftField *field = type->fields; field && field < type->fields + type->field_count; field++) {
        push_part(lua, field, (const char *)value + field->offset, field->shape, field->count);
        lua_setfield(lua, -2, field->name);
    }
    accept_former_names(lua, type);
}

/* ---- From Lua. Each take_ function reads the top of the stack, and leaves it there. */

WeftEntity check_entity(lua_State *lua, int index)
{
    return lua_toboolean(lua, index) ? (WeftEntity)luaL_checkinteger(lua, index) : WEFT_NO_ENTITY;
}

static void expect(lua_State *lua, int type, const char *name)
{
    if (lua_type(lua, -1) != type)
        luaL_error(lua, "%s must be a %s, not a %s", name, lua_typename(lua, type), luaL_typename(lua, -1));
}

static void refuse_number(lua_State *lua, const WeftField *field)
{
    luaL_error(lua, "%s cannot hold %s", field->name, luaL_tolstring(lua, -1, NULL));
}

/* Rounds as C does, so a value that decays reaches 0. Only math.huge becomes infinity. */
static float take_float(lua_State *lua, const WeftField *field)
{
    expect(lua, LUA_TNUMBER, field->name);
    lua_Number number = lua_tonumber(lua, -1);
    if (isinf((float)number) && !isinf(number))
        refuse_number(lua, field);
    return (float)number;
}

static uint64_t take_integer(lua_State *lua, const WeftField *field)
{
    expect(lua, LUA_TNUMBER, field->name);
    int is_whole;
    lua_Integer number = lua_tointegerx(lua, -1, &is_whole);
    if (!is_whole || integer_of(field, (uint64_t)number) != number)
        refuse_number(lua, field);
    return (uint64_t)number;
}

static uint64_t take_enumerator(lua_State *lua, const WeftField *field)
{
    expect(lua, LUA_TSTRING, field->name);
    const WeftEnumerator *named = weft_enumerator_find(field->type, lua_tostring(lua, -1));
    if (named)
        return (uint64_t)named->value;
    return (uint64_t)luaL_error(lua, "%s has no value '%s'", field->type->name, lua_tostring(lua, -1));
}

size_t take_array(lua_State *lua, const char *name)
{
    expect(lua, LUA_TTABLE, name);
    size_t entries = 0;
    lua_Unsigned length = lua_rawlen(lua, -1);
    bool in_range = true;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        in_range &= lua_isinteger(lua, -2) && (lua_Unsigned)lua_tointeger(lua, -2) - 1 < length;
        entries++;
    }
    if (!in_range || entries != length)
        luaL_error(lua, "%s must be an array, with no names and no gaps", name);
    return entries;
}

static uint64_t take_flags(lua_State *lua, const WeftField *field)
{
    uint64_t bits = 0;
    for (size_t i = take_array(lua, field->name); i > 0; i--) {
        lua_rawgeti(lua, -1, (lua_Integer)i);
        bits |= (uint64_t)1 << take_enumerator(lua, field);
        lua_pop(lua, 1);
    }
    return bits;
}

static void take_text(lua_State *lua, const WeftField *field, char *to)
{
    expect(lua, LUA_TSTRING, field->name);
    size_t length;
    const char *text = lua_tolstring(lua, -1, &length);
    size_t room = field->kind == WEFT_KIND_CHAR ? 1 : field->size - 1;
    if (length > room)
        luaL_error(lua, "%s holds at most %d bytes", field->name, (int)room);
    if (field->kind == WEFT_KIND_STRING && strlen(text) != length)
        luaL_error(lua, "%s cannot hold a zero byte", field->name);
    memset(to, 0, field->size);
    memcpy(to, text, length);
}

static void take_struct(lua_State *lua, const WeftType *type, char *to);

static WeftRowId take_key(lua_State *lua, const WeftField *field)
{
    expect(lua, LUA_TSTRING, field->name);
    WeftRowId id = weft_row_find(manager_of(lua), field->type->table, lua_tostring(lua, -1));
    if (id == WEFT_NO_ROW)
        luaL_error(lua, "%s has no row '%s'", field->type->name, lua_tostring(lua, -1));
    return id;
}

static void take_element(lua_State *lua, const WeftField *field, char *to)
{
    switch (field->kind) {
    case WEFT_KIND_BOOL:
        expect(lua, LUA_TBOOLEAN, field->name);
        *(bool *)to = lua_toboolean(lua, -1);
        break;
    case WEFT_KIND_CHAR:
    case WEFT_KIND_STRING:
        take_text(lua, field, to);
        break;
    case WEFT_KIND_F32:
        *(float *)to = take_float(lua, field);
        break;
    case WEFT_KIND_F64:
        expect(lua, LUA_TNUMBER, field->name);
        *(double *)to = lua_tonumber(lua, -1);
        break;
    case WEFT_KIND_ENTITY:
        put_bits(to, field->size, lua_toboolean(lua, -1) ? take_integer(lua, field) : WEFT_NO_ENTITY);
        break;
    case WEFT_KIND_ENUM:
        put_bits(to, field->size, take_enumerator(lua, field));
        break;
    case WEFT_KIND_FLAGS:
        put_bits(to, field->size, take_flags(lua, field));
        break;
    case WEFT_KIND_STRUCT:
        take_struct(lua, field->type, to);
        break;
    case WEFT_KIND_REFERENCE:
        put_bits(to, field->size, lua_toboolean(lua, -1) ? take_key(lua, field) : WEFT_NO_ROW);
        break;
    case WEFT_KIND_OPAQUE:
        luaL_error(lua, "%s is opaque, so only C can set it", field->name);
        break;
    default:
        put_bits(to, field->size, take_integer(lua, field));
    }
}

/* As push_part. A short array sets the first elements. */
static void take_part(lua_State *lua, const WeftField *field, char *to, const size_t *shape, size_t count)
{
    luaL_checkstack(lua, 8, NULL);
    if (!shape || !*shape) {
        take_element(lua, field, to);
        return;
    }
    size_t length = take_array(lua, field->name);
    if (length > *shape)
        luaL_error(lua, "%s holds at most %d elements", field->name, (int)*shape);
    size_t each = count / *shape;
    for (size_t i = 0; i < length; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        take_part(lua, field, to + i * each * field->size, shape + 1, each);
        lua_pop(lua, 1);
    }
}

static const WeftField *field_named(lua_State *lua, const WeftType *type, int key)
{
    const WeftField *field =
        lua_type(lua, key) == LUA_TSTRING ? weft_field_find(type, lua_tostring(lua, key)) : NULL;
    if (field)
        return field;
    luaL_error(lua, "%s has no field '%s'", type->name, luaL_tolstring(lua, key, NULL));
    return type->fields;
}

static void take_struct(lua_State *lua, const WeftType *type, char *to)
{
    expect(lua, LUA_TTABLE, type->name);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const WeftField *field = field_named(lua, type, lua_absindex(lua, -2));
        take_part(lua, field, to + field->offset, field->shape, field->count);
    }
}

void take_field(lua_State *lua, int index, const WeftField *field, void *to)
{
    lua_pushvalue(lua, index);
    if (field->shape || field->type)
        take_part(lua, field, to, field->shape, field->count);
    else
        take_element(lua, field, to);
    lua_pop(lua, 1);
}

char *push_memory(lua_State *lua, size_t size, size_t align)
{
    char *memory = lua_newuserdatauv(lua, size + align, 0);
    return memset(memory + (align - (uintptr_t)memory % align) % align, 0, size);
}

/* The items lie behind the WeftList. */
static WeftList *check_list(lua_State *lua, int index, const WeftType *item)
{
    lua_pushvalue(lua, index);
    if (is_text(item))
        expect(lua, LUA_TSTRING, item->name);
    size_t count = is_text(item) ? lua_rawlen(lua, -1) : take_array(lua, item->name);
    size_t align = item->align > _Alignof(WeftList) ? item->align : _Alignof(WeftList);
    size_t start = (sizeof(WeftList) + align - 1) / align * align;
    if (count > (SIZE_MAX / 2) / item->size)
        luaL_error(lua, "%s has too many items", item->name);
    lua_pop(lua, 1);
    WeftList *list = (WeftList *)push_memory(lua, start + count * item->size, align);
    *list = (WeftList){.items = (char *)list + start, .count = count};
    if (is_text(item))
        memcpy(list->items, lua_tostring(lua, index), count);
    for (size_t i = 0; !is_text(item) && i < count; i++) {
        char *to = (char *)list->items + i * item->size;
        if (item->defaults)
            memcpy(to, item->defaults, item->size);
        lua_rawgeti(lua, index, (lua_Integer)i + 1);
        take_part(lua, item->fields, to, item->fields->shape, item->fields->count);
        lua_pop(lua, 1);
    }
    return list;
}

void *check_value(lua_State *lua, int index, const WeftType *type, const void *start)
{
    if (item_type(type))
        return check_list(lua, index, item_type(type));
    bool has_fields = !lua_isnoneornil(lua, index);
    char *value = push_memory(lua, type->size, type->align);
    if (start || type->defaults)
        memcpy(value, start ? start : type->defaults, type->size);
    if (has_fields) {
        lua_pushvalue(lua, index);
        take_struct(lua, type, value);
        lua_pop(lua, 1);
    }
    return value;
}

void *check_field(lua_State *lua, int index, const WeftField *field)
{
    char *value = push_memory(lua, field->size, sizeof(Bits));
    take_field(lua, index, field, value);
    return value;
}
