/* <weft/math.h>. Lua's own `math` gives other bits on other platforms, and keeps its random state outside the
 * world. */
#include "binding.h"

#include <weft/math.h>

static float check_float(lua_State *lua, int index)
{
    return (float)luaL_checknumber(lua, index);
}

static int give_float(lua_State *lua, float number)
{
    lua_pushnumber(lua, (lua_Number)number);
    return 1;
}

static int sine(lua_State *lua)
{
    return give_float(lua, weft_sinf(check_float(lua, 1)));
}

static int cosine(lua_State *lua)
{
    return give_float(lua, weft_cosf(check_float(lua, 1)));
}

static int angle(lua_State *lua)
{
    float y = check_float(lua, 1);
    return give_float(lua, weft_atan2f(y, check_float(lua, 2)));
}

static int exponential(lua_State *lua)
{
    return give_float(lua, weft_expf(check_float(lua, 1)));
}

static int logarithm(lua_State *lua)
{
    return give_float(lua, weft_logf(check_float(lua, 1)));
}

/* weft.seed(integer) gives a state. */
static int seed(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)weft_random_seed((uint64_t)luaL_checkinteger(lua, 1)));
    return 1;
}

static int32_t check_bound(lua_State *lua, int index, lua_Integer least)
{
    lua_Integer bound = luaL_checkinteger(lua, index);
    luaL_argcheck(lua, bound >= INT32_MIN && bound <= INT32_MAX, index, "more than 32 bits");
    luaL_argcheck(lua, bound >= least, index, "the range is empty");
    return (int32_t)bound;
}

/* weft.random(state) or weft.random(state, low, high) gives the number, and the next state. */
static int draw(lua_State *lua)
{
    uint64_t state = (uint64_t)luaL_checkinteger(lua, 1);
    if (lua_isnone(lua, 2)) {
        give_float(lua, weft_random_float(&state));
    } else {
        int32_t low = check_bound(lua, 2, INT32_MIN);
        lua_pushinteger(lua, weft_random_range(&state, low, check_bound(lua, 3, low)));
    }
    lua_pushinteger(lua, (lua_Integer)state);
    return 2;
}

const luaL_Reg maths_functions[] = {
    {"sin", sine},      {"cos", cosine}, {"atan2", angle}, {"exp", exponential},
    {"log", logarithm}, {"seed", seed},  {"random", draw}, {NULL, NULL},
};
