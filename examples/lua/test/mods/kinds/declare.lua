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
refused("invalid option 'everyone'", {name = "A", replicate = "everyone"})
local endless = {name = "x", type = "struct"}
endless.fields = {endless}
refused("nested more than", {name = "A", fields = {endless}})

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
weft.retire("Gone")
