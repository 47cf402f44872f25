local function refused(text, declaration)
    local ok, message = pcall(weft.component, declaration)
    assert(not ok and message:find(text, 1, true), message)
end

refused("takes no 'feilds'", {name = "A", feilds = {}})
refused("fields must be an array", {name = "A", fields = {x = "f32"}})
refused("write a field as", {name = "A", fields = {"x"}})
refused("there is no type 'float'", {name = "A", fields = {{name = "x", type = "float"}}})
refused("name must be a string", {name = 7})
refused("max cannot hold -1", {name = "A", list = {type = "u8"}, max = -1})
refused("an array cannot be empty", {name = "A", fields = {{name = "x", type = "u8", shape = 0}}})
refused("owner or server, not 'everyone'", {name = "A", replicate = "everyone"})
refused("renamed_from must be an array", {name = "A", renamed_from = {"B", nil, "C", also = "D"}})
refused("the game refused that", {name = "A", fields = {{name = "x", type = "u8", timer = true}}})
local endless = {name = "x", type = "struct"}
endless.fields = {endless}
refused("nested more than", {name = "A", fields = {endless}})

local function nested(depth, width)
    local field = depth == 0 and {name = "x", type = "u8"} or {name = "x", type = "struct", fields = nested(depth - 1, width)}
    local fields = {}
    for i = 1, width do fields[i] = field end
    return fields
end
weft.component{name = "Deepest", fields = nested(8, 1)}
refused("nested more than 8", {name = "A", fields = nested(9, 1)})
refused("more than 16777216 bytes", {name = "A", fields = nested(8, 256)})

weft.component{name = "Kinds", renamed_from = {"Sorts", "Types"}, fields = {
    {name = "rate", type = "f64", default = 0.1 + 0.2},
    {name = "on", type = "bool", default = true, transient = true},
    {name = "motto", type = "string", size = 12, default = 'a "b" \\'},
    {name = "letter", type = "char", default = "'"},
    {name = "mood", type = "enum", values = {"calm", {name = "wild", renamed_from = "mad"}}, default = "wild"},
    {name = "traits", type = "flags", values = {"fast", "loud"}, default = "fast | loud"},
    {name = "grid", type = "i8", shape = {2, 2}, default = "[[1], [0, -4]]"},
    {name = "at", type = "struct", fields = {{name = "x", type = "f32", default = 2}}},
    {name = "weapon", type = "reference", table = "Weapon"},
}}
weft.component{name = "Heat", replicate = "all", fields = {{name = "x", type = "f32", step = 0.5, smooth = true}}}
weft.relation{name = "Follows", acyclic = true}
weft.retire("Gone")
