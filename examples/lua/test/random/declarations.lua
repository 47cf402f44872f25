-- Random declarations, about half of them damaged. main.c gives extend, reported and starve.
local SEEDS, CALLS = 1000, 8
local random = math.random

local function pick(choices) return choices[random(#choices)] end
local function sometimes(value) return random(4) == 1 and value or nil end

-- Few, so that they often clash.
local function name() return pick{"Rage", "Fear", "Luck", "Mana", "Heat", "Ooze", "rage_"} .. random(3) end

local function field(index, depth)
    local made = pick{
        {type = pick{"i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"}, default = sometimes(random(100))},
        {type = pick{"f32", "f64"}, default = sometimes(random()), step = sometimes(0.5), smooth = sometimes(true)},
        {type = "bool", default = sometimes(true), transient = sometimes(true)},
        {type = "u64", timer = true},
        {type = "char", default = sometimes("'")},
        {type = "string", size = random(8, 20), default = sometimes('a "b" \\')},
        {type = pick{"enum", "flags"}, values = {"calm", {name = "wild", renamed_from = "mad"}}, default = "wild"},
        {type = "u8", shape = {random(3), random(3)}, default = sometimes("[[1]]")},
        {type = "entity", shape = sometimes(2)},
        {type = "reference", table = pick{"Weapon", "prefab"}},
        {type = "struct"},
    }
    made.name, made.renamed_from = "f" .. index, sometimes("old" .. index)
    if made.type == "struct" then
        made.fields = {depth < 3 and field(1, depth + 1) or {name = "x", type = "f32"}}
    end
    return made
end

local function declaration()
    local fields = {}
    for i = 1, random(0, 4) do fields[i] = field(i, 0) end
    local item = field(1, 0)
    local call = pick{
        {pick{"component", "singleton", "event"}, {fields = fields, ["local"] = sometimes(true)}},
        {pick{"component", "singleton", "event"}, {fields = fields, replicate = "all"}},
        {pick{"component", "singleton"}, {list = item, max = sometimes(4), ["local"] = sometimes(true)}},
        {"relation", {destroys = sometimes(true), acyclic = sometimes(true), max_sources = sometimes(1)}},
        {"relation", {many = true, fields = fields, symmetric = sometimes(true), max = sometimes(2)}},
    }
    call[2].name, call[2].renamed_from = name(), sometimes{name(), name()}
    return call
end

local keys = {
    "name", "type", "default", "renamed_from", "shape", "size", "values", "table", "transient", "fields", "step",
    "smooth", "timer", "local", "list", "max", "many", "symmetric", "acyclic", "destroys", "max_sources",
    "replicate", 1, 2, 3,
}

local function junk(within)
    return pick{
        true, false, 0, -1, 1, 65, 65537, 1 << 24, 1 << 32, math.mininteger, 0.5, 1e300, 1 / 0, 0 / 0,
        "", "Health", "owner", "server", "struct", "string", "Rage1.f1", "9", "a b", "%s%n", "\xff", "[[", "{x: 1}",
        ("n"):rep(255), ("n"):rep(256), name(), field(1, 0), {field(1, 0), field(1, 0)},
        {}, {{}}, {1, 1, 1, 1, 1}, {256, 256, 256, 256}, within, {within}, print, io.stdout,
        setmetatable({}, {__index = function() error("a trap") end}),
        setmetatable({}, {__index = function(self) collectgarbage("step") return self end}),
    }
end

local function tables_in(value, found)
    if type(value) == "table" and not found[value] then
        found[value], found[#found + 1] = true, value
        for _, key in ipairs(keys) do tables_in(rawget(value, key), found) end
    end
    return found
end

-- Returns true if what it did can never be right.
local function damage(root)
    local target, present = pick(tables_in(root, {})), {}
    for _, key in ipairs(keys) do present[#present + 1] = rawget(target, key) ~= nil and key or nil end
    local key, how = pick(#present > 0 and random(3) > 1 and present or keys), random(8)
    local value = rawget(target, key)
    if how == 1 then
        target[key] = nil
    elseif how == 2 then
        target[pick{"nmae", "name\0", 0, 1.5, true, {}}] = 1
        return true
    elseif how == 3 and type(value) == "string" then
        target[key] = value .. "\0x"
        return true
    elseif how == 4 and #target > 1 then
        target[1], target.name = nil, target[1]
        return true
    else
        target[key] = junk(target)
    end
end

local function random_call()
    if random(10) == 1 then
        local wrong = random(3) == 1
        return {"retire", wrong and "Gone\0x" or pick{"Gone", "Gone.level", junk({})}, wrong = wrong}
    end
    local call = declaration()
    for _ = 1, pick{0, 0, 0, 1, 1, 3} do
        call.wrong = damage(call[2]) and not call.damaged
        call.damaged = true
    end
    call.starved = sometimes(random(4))
    return call
end

-- Returns "accepted", or why not.
local function attempt(call)
    starve(call.starved or 0)
    local ok, message = pcall(weft[call[1]], call[2])
    starve(0)
    local report = reported()
    if ok then
        assert(not report and not call.wrong, "a wrong declaration was accepted")
        return "accepted"
    end
    assert(type(message) == "string" and message:find("%a %S"), message)
    assert(not message:find("#-", 1, true) and not message:find("(null)", 1, true), message)
    assert((report ~= nil) == (message:find("the game refused") ~= nil), message)
    assert(not report or report:find("the extension cannot %a+ .+: .") or report:find("out of memory"), report)
    local had_cause = report and (report:find("is taken") or report:find("out of memory")
                                  or report:find("is not transient") or report:find("nothing that can be saved"))
    assert(call.damaged or call[1] == "retire" or had_cause, report or message)
    return report or message
end

local counts = {accepted = 0, refused = 0, worlds = 0}

-- An extension that has refused some calls must act as one that never had them.
local function try_seed()
    local calls, verdicts = {}, {}
    for i = 1, CALLS do calls[i] = random_call() end
    local outcome = extend(function()
        for i, call in ipairs(calls) do verdicts[i] = attempt(call) end
    end)
    local function accepted_before(last)
        for i = 1, last - 1 do
            if verdicts[i] == "accepted" then weft[calls[i][1]](calls[i][2]) end
        end
    end
    assert(outcome == extend(function() accepted_before(CALLS + 1) end), "a refusal changed the world")
    local last = random(CALLS)
    extend(function()
        accepted_before(last)
        assert(calls[last].starved or attempt(calls[last]) == verdicts[last], "a refusal changed a later verdict")
    end)
    for _, verdict in ipairs(verdicts) do
        local kind = verdict == "accepted" and verdict or "refused"
        counts[kind] = counts[kind] + 1
    end
    counts.worlds = counts.worlds + (math.type(outcome) and 1 or 0)
end

for seed = 1, SEEDS do
    math.randomseed(seed)
    local ok, message = pcall(try_seed)
    assert(ok, ("seed %d: %s"):format(seed, message))
end
assert(counts.accepted > SEEDS and counts.refused > SEEDS and counts.worlds > SEEDS / 2, "too little was tried")
