/* Entities, components, singletons, events, links and indexes. A script gets copies, and writes with `set`,
 * so it holds no pointer into the world, and hooks and indexes hear of each write. */
#include "binding.h"

#include <string.h>

/* Nearly every call names a component, so each name is looked up in the schema only once. */
static WeftComponentId check_component(lua_State *lua, int index)
{
    int ids = script_of(lua)->component_ids;
    WeftComponentId id = WEFT_NO_COMPONENT;
    if (lua_type(lua, index) == LUA_TSTRING) {
        lua_pushvalue(lua, index);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, ids);
        lua_insert(lua, -2);
        lua_rawget(lua, -2);
        id = (WeftComponentId)lua_tointeger(lua, -1);
        lua_pop(lua, 2);
    }
    if (id == WEFT_NO_COMPONENT) {
        id = check_id(lua, index, weft_component_find, WEFT_NO_COMPONENT, "component");
        const char *name = lua_tostring(lua, index);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, ids);
        lua_pushinteger(lua, id);
        lua_setfield(lua, -2, name);
        lua_pop(lua, 1);
    }
    return id;
}

static int give_bool(lua_State *lua, bool result)
{
    lua_pushboolean(lua, result);
    return 1;
}

static int give_entity(lua_State *lua, WeftEntity entity)
{
    push_entity(lua, entity);
    return 1;
}

static WeftEntity *push_room(lua_State *lua, size_t count)
{
    return lua_newuserdatauv(lua, count * sizeof(WeftEntity), 0);
}

/* Making room may run a finalizer of the script's, so fewer may have been found than there is room for. */
static int give_entities(lua_State *lua, const WeftEntity *entities, size_t room, size_t found)
{
    size_t count = found < room ? found : room;
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_entity(lua, entities[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* ---- Entities */

/* weft.spawn(), or weft.spawn(type, values) */
static int spawn(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    if (lua_isnone(lua, 1))
        return give_entity(lua, weft_entity_create(manager));
    WeftComponentId id = check_component(lua, 1);
    const WeftType *type = weft_spawn_type(manager, id);
    luaL_argcheck(lua, type, 1, "not an entity type");
    return give_entity(lua, weft_entity_spawn(manager, id, check_value(lua, 2, type, NULL)));
}

static int clone_(lua_State *lua)
{
    return give_entity(lua, weft_entity_clone(manager_of(lua), check_entity(lua, 1)));
}

static int destroy(lua_State *lua)
{
    return give_bool(lua, weft_entity_destroy(manager_of(lua), check_entity(lua, 1)));
}

static int alive(lua_State *lua)
{
    return give_bool(lua, weft_entity_alive(manager_of(lua), check_entity(lua, 1)));
}

static int format(lua_State *lua)
{
    WeftEntity entity = check_entity(lua, 1);
    char line[1024];
    char *text = line;
    size_t size = weft_entity_format(manager_of(lua), entity, line, sizeof line) + 1;
    if (size > sizeof line) {
        text = lua_newuserdatauv(lua, size, 0);
        weft_entity_format(manager_of(lua), entity, text, size);
    }
    lua_pushstring(lua, text);
    return 1;
}

/* ---- Values */

/* weft.get(entity, name): its fields; a state's tag; true for what has no value; nil if it is absent */
static int get(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftEntity entity = check_entity(lua, 1);
    WeftComponentId id = check_component(lua, 2);
    const void *value = weft_component_peek(manager, entity, id);
    if (value)
        push_value(lua, weft_component_type(manager, id), value);
    else if (weft_component_kind(manager, id) == WEFT_COMPONENT_STATE)
        lua_pushstring(lua, weft_component_name(manager, weft_state_get(manager, entity, id)));
    else if (weft_component_has(manager, entity, id))
        lua_pushboolean(lua, true);
    else
        lua_pushnil(lua);
    return 1;
}

/* weft.set(entity, name, fields): adds it if need be, and keeps the fields that are not named */
static int set(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftEntity entity = check_entity(lua, 1);
    WeftComponentId id = check_component(lua, 2);
    const WeftType *type = weft_component_type(manager, id);
    const void *value = NULL;
    if (!lua_isnoneornil(lua, 3)) {
        luaL_argcheck(lua, type, 3, "that component has no fields");
        bool has = weft_component_has(manager, entity, id);
        value = check_value(lua, 3, type, has ? weft_component_peek(manager, entity, id) : NULL);
    }
    return give_bool(lua, weft_component_set(manager, entity, id, value));
}

static int remove_(lua_State *lua)
{
    return give_bool(lua,
                     weft_component_remove(manager_of(lua), check_entity(lua, 1), check_component(lua, 2)));
}

/* weft.singleton(name) reads it, and weft.singleton(name, fields) writes it */
static int load_tables(lua_State *lua)
{
    return give_bool(lua, weft_tables_load(manager_of(lua), luaL_checkstring(lua, 1)) == WEFT_OK);
}

static int keys(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftTableId table = check_id(lua, 1, weft_table_find, WEFT_NO_TABLE, "table");
    lua_newtable(lua);
    for (WeftRowId id = 1; id <= weft_row_count(manager, table); id++) {
        lua_pushstring(lua, weft_row_key(manager, table, id));
        lua_rawseti(lua, -2, id);
    }
    return 1;
}

static int row(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftTableId table = check_id(lua, 1, weft_table_find, WEFT_NO_TABLE, "table");
    const void *fields = weft_row_get(manager, table, weft_row_find(manager, table, lua_tostring(lua, 2)));
    if (fields)
        push_fields(lua, weft_table_type(manager, table), fields);
    else
        lua_pushnil(lua);
    return 1;
}

static int spawn_by_key(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftRowId id = weft_row_find(manager, weft_table_find(manager, "prefab"), lua_tostring(lua, 1));
    push_entity(lua, weft_prefab_spawn(weft_row_prefab(manager, id)));
    return 1;
}

static int singleton(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftSingletonId id = check_id(lua, 1, weft_singleton_find, WEFT_NO_SINGLETON, "singleton");
    const WeftType *type = weft_singleton_type(manager, id);
    const void *held = weft_singleton_peek(manager, id);
    if (lua_isnoneornil(lua, 2)) {
        push_value(lua, type, held);
        return 1;
    }
    const void *value = check_value(lua, 2, type, held);
    if (type->field_count && type->fields->kind == WEFT_KIND_LIST) {
        const WeftList *list = value;
        return give_bool(lua, weft_singleton_splice(manager, id, 0, ((const WeftList *)held)->count,
                                                    list->items, list->count));
    }
    memcpy(weft_singleton_get(manager, id), value, type->size);
    return give_bool(lua, true);
}

/* weft.emit(event, fields) */
static int emit(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftEventId id = check_id(lua, 1, weft_event_find, WEFT_NO_EVENT, "event");
    return give_bool(lua,
                     weft_event_emit(manager, id, check_value(lua, 2, weft_event_type(manager, id), NULL)));
}

/* ---- Timers */

static WeftEventId check_event(lua_State *lua, int index)
{
    return check_id(lua, index, weft_event_find, WEFT_NO_EVENT, "event");
}

/* weft.emit_after(event, fields, seconds): the timer, or nil */
static int emit_after(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftEventId id = check_event(lua, 1);
    float seconds = (float)luaL_checknumber(lua, 3);
    const void *value = check_value(lua, 2, weft_event_type(manager, id), NULL);
    WeftTimer timer = weft_event_emit_after(manager, id, value, seconds);
    if (timer == WEFT_NO_TIMER)
        lua_pushnil(lua);
    else
        lua_pushinteger(lua, (lua_Integer)timer);
    return 1;
}

static int cancel(lua_State *lua)
{
    return give_bool(
        lua, weft_event_cancel(manager_of(lua), check_event(lua, 1), (WeftTimer)luaL_checkinteger(lua, 2)));
}

static int add_for(lua_State *lua)
{
    return give_bool(lua, weft_component_add_for(manager_of(lua), check_entity(lua, 1),
                                                 check_component(lua, 2), (float)luaL_checknumber(lua, 3)));
}

/* weft.time_left(entity, name), or weft.time_left(event, timer) */
static int time_left(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    float seconds =
        lua_type(lua, 1) == LUA_TSTRING
            ? weft_event_time_left(manager, check_event(lua, 1), (WeftTimer)luaL_checkinteger(lua, 2))
            : weft_component_time_left(manager, check_entity(lua, 1), check_component(lua, 2));
    lua_pushnumber(lua, (lua_Number)seconds);
    return 1;
}

/* ---- Families */

static bool check_flag(lua_State *lua, int table, const char *key)
{
    lua_getfield(lua, table, key);
    bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

/* {via = "ChildOf", up = true, family = "Light"}, or {via = "Aim", field = "at"} */
static WeftComponentId check_step(lua_State *lua, int table)
{
    luaL_argcheck(lua, lua_gettop(lua) < 200 && lua_checkstack(lua, 16), 1,
                  "its steps are nested too deeply");
    check_keys(lua, table, (const char *const[]){"via", "field", "family", "reverse", "up", NULL}, "a step");
    WeftStepDesc desc = {.reverse = check_flag(lua, table, "reverse"), .up = check_flag(lua, table, "up")};
    lua_getfield(lua, table, "via");
    desc.component = check_component(lua, -1);
    if (lua_getfield(lua, table, "field") != LUA_TNIL)
        desc.field = luaL_checkstring(lua, -1);
    if (lua_getfield(lua, table, "family") != LUA_TNIL)
        desc.family = check_family(lua, lua_gettop(lua));
    WeftComponentId step = weft_step_create(manager_of(lua), &desc);
    if (step == WEFT_NO_COMPONENT)
        luaL_error(lua, "the game refused that step");
    lua_pop(lua, 3);
    return step;
}

/* Leaves the ids' memory on the stack. */
static const WeftComponentId *check_ids(lua_State *lua, int table, const char *key, size_t *count)
{
    int kind = lua_getfield(lua, table, key);
    if (kind != LUA_TNIL && kind != LUA_TTABLE)
        luaL_error(lua, "%s must be an array of names", key);
    *count = lua_rawlen(lua, -1);
    WeftComponentId *ids = lua_newuserdatauv(lua, *count * sizeof *ids, 0);
    for (size_t i = 0; i < *count; i++) {
        lua_rawgeti(lua, -2, (lua_Integer)i + 1);
        ids[i] = lua_istable(lua, -1) ? check_step(lua, lua_gettop(lua)) : check_component(lua, -1);
        lua_pop(lua, 1);
    }
    return ids;
}

void check_keys(lua_State *lua, int index, const char *const *keys, const char *noun)
{
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 2)) {
        size_t length;
        const char *given = luaL_tolstring(lua, -2, &length);
        const char *const *key = keys;
        if (strlen(given) != length)
            luaL_error(lua, "%s takes no key with a zero byte", noun);
        while (*key && strcmp(*key, given) != 0)
            key++;
        if (!*key)
            luaL_error(lua, "%s takes no '%s'", noun, given);
    }
}

WeftFamilyId check_family(lua_State *lua, int index)
{
    if (!lua_istable(lua, index))
        return check_id(lua, index, weft_family_find, WEFT_NO_FAMILY, "family");
    if (lua_rawlen(lua, index))
        luaL_error(lua, "write a family as {all = {...}, any = {...}, none = {...}}");
    check_keys(lua, index, (const char *const[]){"all", "any", "none", NULL}, "a family");
    WeftFamilyDesc desc;
    desc.all = check_ids(lua, index, "all", &desc.all_count);
    desc.any = check_ids(lua, index, "any", &desc.any_count);
    desc.none = check_ids(lua, index, "none", &desc.none_count);
    WeftFamilyId family = weft_family_create(manager_of(lua), &desc);
    if (family == WEFT_NO_FAMILY)
        luaL_error(lua, "the game refused that family");
    lua_pop(lua, 6);
    return family;
}

typedef struct Members {
    WeftEntity *entities;
    size_t room;
    size_t found;
} Members;

static void collect(WeftManager *manager, WeftEntity entity, void *user)
{
    (void)manager;
    Members *members = user;
    if (members->found < members->room)
        members->entities[members->found++] = entity;
}

/* weft.entities(family) */
static int entities(lua_State *lua)
{
    WeftFamilyId family = check_family(lua, 1);
    Members members = {.room = weft_family_count(manager_of(lua), family)};
    members.entities = push_room(lua, members.room);
    weft_family_each(manager_of(lua), family, collect, &members);
    return give_entities(lua, members.entities, members.room, members.found);
}

/* ---- Links. Each takes the relation, and then one end or both. */

/* weft.link(relation, source, target, fields) */
static int link_(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftComponentId id = check_component(lua, 1);
    WeftEntity source = check_entity(lua, 2);
    WeftEntity target = check_entity(lua, 3);
    const WeftType *type = weft_link_type(manager, id);
    luaL_argcheck(lua, type || lua_isnoneornil(lua, 4), 4, "that relation has no fields");
    const void *data = type ? check_value(lua, 4, type, weft_link_get(manager, id, source, target)) : NULL;
    return give_bool(lua, weft_link_set(manager, id, source, target, data));
}

static int unlink_(lua_State *lua)
{
    return give_bool(lua, weft_link_remove(manager_of(lua), check_component(lua, 1), check_entity(lua, 2),
                                           check_entity(lua, 3)));
}

/* The link's fields, or else whether it exists. */
static int linked(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    WeftComponentId id = check_component(lua, 1);
    WeftEntity source = check_entity(lua, 2);
    WeftEntity target = check_entity(lua, 3);
    const void *data = weft_link_get(manager, id, source, target);
    if (!data)
        return give_bool(lua, weft_link_has(manager, id, source, target));
    push_value(lua, weft_link_type(manager, id), data);
    return 1;
}

static int give_others(lua_State *lua,
                       size_t (*list)(const WeftManager *, WeftComponentId, WeftEntity, WeftEntity *, size_t))
{
    WeftComponentId id = check_component(lua, 1);
    WeftEntity entity = check_entity(lua, 2);
    size_t room = list(manager_of(lua), id, entity, NULL, 0);
    WeftEntity *others = push_room(lua, room);
    return give_entities(lua, others, room, list(manager_of(lua), id, entity, others, room));
}

static int targets(lua_State *lua)
{
    return give_others(lua, weft_link_targets);
}

static int sources(lua_State *lua)
{
    return give_others(lua, weft_link_sources);
}

/* ---- Indexes */

static WeftIndexId check_index(lua_State *lua, WeftIndexKind kind, int *parts)
{
    WeftIndexId id = check_id(lua, 1, weft_index_find, WEFT_NO_INDEX, "index");
    luaL_argcheck(lua, weft_index_kind(manager_of(lua), id) == kind, 1, "an index of the other kind");
    for (*parts = 0; weft_index_part(manager_of(lua), id, (size_t)*parts);)
        ++*parts;
    return id;
}

/* weft.at(index, key...) */
static int at(lua_State *lua)
{
    WeftManager *manager = manager_of(lua);
    int count;
    WeftIndexId id = check_index(lua, WEFT_INDEX_BY_KEY, &count);
    luaL_checkany(lua, count + 1);
    luaL_checkstack(lua, count + 8, NULL);
    const void **parts = (const void **)lua_newuserdatauv(lua, (size_t)count * sizeof *parts, 0);
    for (int i = 0; i < count; i++) {
        const WeftField *field = weft_index_part(manager, id, (size_t)i);
        parts[i] =
            field->kind == WEFT_KIND_STRING ? luaL_checkstring(lua, i + 2) : check_field(lua, i + 2, field);
    }
    size_t room = weft_index_at(manager, id, parts, NULL, 0);
    WeftEntity *found = push_room(lua, room);
    return give_entities(lua, found, room, weft_index_at(manager, id, parts, found, room));
}

/* weft.refresh(index) */
static int refresh(lua_State *lua)
{
    return give_bool(
        lua, weft_index_refresh(manager_of(lua), check_id(lua, 1, weft_index_find, WEFT_NO_INDEX, "index")));
}

/* The arguments index, x, y and radius, with a z if the index has one. */
typedef struct Circle {
    WeftIndexId id;
    double centre[3];
    double radius;
    int arguments;
} Circle;

static Circle check_circle(lua_State *lua)
{
    int axes;
    Circle circle = {.id = check_index(lua, WEFT_INDEX_BY_PLACE, &axes)};
    for (int i = 0; i < axes; i++)
        circle.centre[i] = luaL_checknumber(lua, i + 2);
    circle.arguments = axes + 2;
    circle.radius = luaL_checknumber(lua, circle.arguments);
    return circle;
}

/* weft.near(index, x, y, radius) */
static int near_(lua_State *lua)
{
    Circle in = check_circle(lua);
    size_t room = weft_index_near(manager_of(lua), in.id, in.centre, in.radius, NULL, 0);
    WeftEntity *found = push_room(lua, room);
    return give_entities(lua, found, room,
                         weft_index_near(manager_of(lua), in.id, in.centre, in.radius, found, room));
}

/* The function is on top of the stack. Its error stays above it, until the search has ended. */
typedef struct Filter {
    lua_State *lua;
    bool failed;
} Filter;

static bool accepts(WeftEntity entity, void *user)
{
    Filter *filter = user;
    if (filter->failed)
        return true;
    lua_pushvalue(filter->lua, -1);
    push_entity(filter->lua, entity);
    filter->failed = lua_pcall(filter->lua, 1, 1, 0) != LUA_OK;
    if (filter->failed)
        return true;
    bool accepted = lua_toboolean(filter->lua, -1);
    lua_pop(filter->lua, 1);
    return accepted;
}

/* weft.nearest(index, x, y, radius), and perhaps a function that says whether an entity will do */
static int nearest(lua_State *lua)
{
    Circle in = check_circle(lua);
    Filter filter = {lua, false};
    lua_settop(lua, in.arguments + 1);
    bool is_filtered = !lua_isnil(lua, -1);
    if (is_filtered)
        luaL_checktype(lua, in.arguments + 1, LUA_TFUNCTION);
    WeftEntity found = weft_index_nearest_where(manager_of(lua), in.id, in.centre, in.radius,
                                                is_filtered ? accepts : NULL, &filter);
    if (filter.failed)
        return lua_error(lua);
    push_entity(lua, found);
    return 1;
}

const luaL_Reg data_functions[] = {
    {"spawn", spawn},
    {"clone", clone_},
    {"destroy", destroy},
    {"alive", alive},
    {"format", format},
    {"get", get},
    {"set", set},
    {"remove", remove_},
    {"singleton", singleton},
    {"load_tables", load_tables},
    {"keys", keys},
    {"row", row},
    {"spawn_prefab", spawn_by_key},
    {"emit", emit},
    {"emit_after", emit_after},
    {"cancel", cancel},
    {"add_for", add_for},
    {"time_left", time_left},
    {"entities", entities},
    {"link", link_},
    {"unlink", unlink_},
    {"linked", linked},
    {"targets", targets},
    {"sources", sources},
    {"at", at},
    {"refresh", refresh},
    {"near", near_},
    {"nearest", nearest},
    {NULL, NULL},
};
