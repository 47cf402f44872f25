assert(weft.load_tables(...))
local spawn_prefab = weft.prefabs(...)

weft.system({name = "Arrive"}, function()
    if #weft.entities("Rage") == 0 then spawn_prefab("Berserker") end
end)

local level, set_level = weft.fields("Rage", "level")
weft.system({name = "Brood", family = "Rage"}, function(monster)
    set_level(monster, level(monster) + 1)
    weft.emit("Roar", {by = monster})
end)

weft.system({name = "Strike", event = "Roar"}, function(roar)
    local rage = weft.get(roar.by, "Rage")
    local fear = weft.linked("Fears", rage.foe, roar.by) or {roars = 0}
    weft.link("Fears", rage.foe, roar.by, {roars = fear.roars + 1})
    local damage = weft.row("Weapon", rage.weapon).damage
    weft.set(rage.foe, "Health", {points = weft.get(rage.foe, "Health").points - damage})
end)
