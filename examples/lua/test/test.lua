local function same(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then return a == b end
    for key, value in pairs(a) do
        if not same(value, b[key]) then return false end
    end
    for key in pairs(b) do
        if a[key] == nil then return false end
    end
    return true
end

local function refused(text, call, ...)
    local before = weft.hash()
    local ok, message = pcall(call, ...)
    assert(not ok and message:find(text, 1, true), message)
    assert(weft.hash() == before)
end

refused("takes no 'al'", weft.entities, {al = {"Health"}})
refused("takes no 'interval'", weft.system, {interval = 5}, print)

local a = weft.spawn("Drone", {health = {hp = -7}})
local b = weft.spawn()
assert(same(weft.get(a, "Health"), {hp = -7, flash = 0, faction = "neutral"}))
assert(weft.get(a, "Enemies") == true and weft.get(b, "Health") == nil)

-- Each kind of field goes there and back.
for name, value in pairs({
    Position = {x = 1.5, y = -2},
    Velocity = {x = 3, y = 4},
    Sprite = {name = "hero", layer = -128, tint = {rgba = {1, 2, 3, 255}}},
    Boss = {escorts = {a, false, b, false}, vacancies = 2, lair = {x = 1, y = 2}, shares = {quot = -1, rem = 5}},
    Pilot = {skills = {9, 8}, abilities = {"dash", "cloak"}, rank = "captain"},
    Callsign = {text = "red", wing = 5},
    Path = {{x = 1, y = 2}, {x = 3, y = 4}},
    Title = "The Great",
}) do
    assert(weft.set(b, name, value) and same(weft.get(b, name), value), name)
end
assert(weft.set(b, "Position", {y = 9}) and same(weft.get(b, "Position"), {x = 1.5, y = 9}))
assert(weft.set(b, "Title", ("x"):rep(2000)) and #weft.format(b):match("xx+") == 2000)
assert(weft.set(b, "Path", {}) and same(weft.get(b, "Path"), {}))
assert(weft.singleton("Tiles", {7, 65535}) and same(weft.singleton("Tiles"), {7, 65535}))
assert(weft.singleton("Score", {points = 1 << 40}) and weft.singleton("Score").points == 1 << 40)
assert(weft.set(b, "Idle") and weft.set(b, "Working") and weft.get(b, "Activity") == "Working")
assert(weft.remove(b, "Activity") and weft.get(b, "Activity") == nil)

-- So do chosen fields, with no table.
local place, set_place = weft.fields("Position", "y", "x")
assert(same({place(b)}, {9, 1.5}) and set_place(b, 4, 3) and same(weft.get(b, "Position"), {x = 3, y = 4}))
local lair, set_lair = weft.fields("Boss", "lair.y", "escorts")
assert(set_lair(b, 7, {b}) and same({lair(b)}, {7, {b, false, b, false}}) and weft.get(b, "Boss").lair.x == 1)
assert(lair(a) == nil and lair(false) == nil and not set_lair(false, 1, {}))
local hp, set_hp = weft.fields("Life", "points")
assert(set_hp(b, 5) and hp(b) == 5 and weft.get(b, "Health").faction == "neutral" and weft.remove(b, "Health"))
refused("x must be a number", set_place, b, 1, "2")
refused("one value must follow for each field", set_place, b, 1)
refused("Position has no field 'z'", weft.fields, "Position", "z")
refused("x has no fields", weft.fields, "Position", "x.y")
refused("it has no fields", weft.fields, "Frozen", "x")
assert(set_place(b, 9, 1.5))

-- A script from before a rename goes on working.
local old = weft.spawn("Drone", {life = {points = 3, faction = "monster"}})
local life = weft.get(old, "Life")
assert(life.points == 3 and life.hp == 3 and life.faction == "alien" and life.other == nil)
life.points = life.points + 1
assert(weft.set(old, "Life", life) and weft.get(old, "Health").hp == 4 and weft.destroy(old))

refused("no component 'Helth'", weft.get, a, "Helth")
refused("Position has no field 'z'", weft.set, b, "Position", {x = 5, z = 1})
refused("Position has no field '1'", weft.set, b, "Position", {5, 6})
refused("x must be a number, not a string", weft.set, b, "Position", {x = "5"})
refused("layer cannot hold 128", weft.set, b, "Sprite", {layer = 128})
refused("wing cannot hold -1", weft.set, b, "Callsign", {wing = -1})
refused("hp cannot hold 1.5", weft.set, a, "Health", {hp = 1.5})
refused("x cannot hold 1e+40", weft.set, b, "Position", {x = 1e40})
refused("y cannot hold -3.5e+38", weft.set, b, "Path", {{y = -3.5e38}})
assert(weft.set(b, "Velocity", {x = -math.huge, y = 3.4028235e38}))
assert(same(weft.get(b, "Velocity"), {x = -math.huge, y = 0x1.fffffep127}))
refused("text cannot hold a zero byte", weft.set, b, "Callsign", {text = "a\0b"})
refused("text holds at most 15 bytes", weft.set, b, "Callsign", {text = ("x"):rep(16)})
refused("skills holds at most 2 elements", weft.set, b, "Pilot", {skills = {1, 2, 3}})
refused("abilities must be an array", weft.set, b, "Pilot", {abilities = {dash = true}})
refused("Rank has no value 'major'", weft.set, b, "Pilot", {rank = "major"})
refused("texture is opaque", weft.set, b, "Sprite", {texture = 1})
refused("has no fields", weft.set, b, "Frozen", {x = 1})
refused("not an entity type", weft.spawn, "Position")
refused("write a family as", weft.entities, {"Position"})
refused("of the other kind", weft.at, "Near", 1, 2)

assert(weft.link("ChildOf", b, a) and weft.link("Likes", a, b, {amount = 3}))
assert(same(weft.sources("ChildOf", a), {b}) and same(weft.targets("Likes", a), {b}))
assert(weft.linked("Likes", a, b).amount == 3 and weft.linked("ChildOf", b, a) == true)
assert(weft.unlink("Likes", a, b) and not weft.linked("Likes", a, b))
assert(same(weft.at("ByCallsign", "red", 5), {b}) and same(weft.at("ByCallsign", "red", 6), {}))
assert(weft.refresh("Near") and same(weft.near("Near", 3, 4, 5), {a}) and same(weft.near("Near", 3, 4, 4), {}))
assert(weft.nearest("Near", 3, 4, 5) == a and weft.nearest("Near", 3, 4, 5, function(other) return other == a end) == a)
assert(weft.nearest("Near", 3, 4, 4) == false and weft.nearest("Near", 3, 4, 5, function() end) == false)
refused("no such luck", weft.nearest, "Near", 3, 4, 5, function() error("no such luck") end)
refused("function expected", weft.nearest, "Near", 3, 4, 5, a)
assert(same(weft.entities({all = {"Position"}, none = {"Drone"}}), {b}))
assert(same(weft.entities({all = {{via = "ChildOf", up = true, family = {all = {"Drone"}}}}}), {b}))
assert(same(weft.entities({all = {"Position"}, none = {{via = "ChildOf", reverse = true}}}), {b}))
assert(weft.cos(0) == 1 and weft.sin(math.pi / 2) == 1 and weft.atan2(0, 1) == 0 and weft.log(1) == 0 and weft.exp(0) == 1)
local luck = weft.seed(1)
local die, later = weft.random(luck, 1, 6)
assert(math.type(die) == "integer" and die >= 1 and die <= 6 and later ~= luck and weft.random(0) == 0xE220A8 / 2 ^ 24)
refused("the range is empty", weft.random, luck, 2, 1)
refused("more than 32 bits", weft.random, luck, 0, 1 << 31)
local endless = {via = "ChildOf"}
endless.family = {all = {endless}}
assert(not pcall(weft.entities, endless.family))

assert(weft.load_tables("weapons.scene") and table.concat(weft.keys("Weapon"), " ") == "sling cannon")
local cannon = weft.row("Weapon", weft.row("Weapon", "sling").upgrade)
assert(cannon.damage == 9 and cannon.spread[1] == -1 and cannon.upgrade == false and not weft.row("Weapon", "bow"))
local shell = weft.spawn_prefab(cannon.fires)
assert(weft.get(shell, "Position").x == 4 and weft.set(shell, "Armed", {weapon = "sling"}))
refused("Weapon has no row 'bow'", weft.set, shell, "Armed", {weapon = "bow"})
assert(weft.get(shell, "Armed").weapon == "sling" and weft.destroy(shell))

local hash, save = weft.hash(), weft.save()
assert(#weft.sources("ChildOf", weft.clone(a)) == 1 and weft.destroy(a) and not weft.alive(b))
assert(weft.load(save) and weft.hash() == hash)

-- Timers
local timer = assert(weft.emit_after("Hit", {damage = 1}, 2))
assert(weft.time_left("Hit", timer) == 2 and weft.cancel("Hit", timer) and not weft.cancel("Hit", timer))
local frozen = weft.spawn()
assert(weft.add_for(frozen, "Frozen", 3) and weft.time_left(frozen, "Frozen") == 3 and weft.destroy(frozen))

-- An error ends its own listener or system, even in a coroutine, and nothing else.
local heard = 0
weft.listen("Frozen", function() error("on purpose, in a listener") end)
weft.listen("Frozen", function() heard = heard + 1 end, function() heard = heard + 10 end)
assert(coroutine.wrap(function() return weft.set(a, "Frozen") end)())
assert(weft.set(b, "Frozen") and weft.remove(a, "Frozen") and heard == 12)
weft.listen("Drone", function() print("a listener outlived its script") end)

weft.system({family = "Position"}, function()
    error(setmetatable({}, {__tostring = function() return "on purpose, with a table" end}))
end)
weft.system({name = "Paused"}, function() print("a paused system ran") end)
weft.enable("Paused", false)
weft.system({phase = "Draw", event = "Sound"}, function(sound) print("sound " .. sound.id) end)
weft.system({phase = "Draw", priority = 1}, function() weft.emit("Sound", {id = heard}) heard = heard + 1 end)
weft.system({["local"] = true}, function()
    assert(not weft.emit("Hit", {damage = 1}))
    error("on purpose, in a local system")
end)
print("checked")
