local spawn_prefab = weft.prefabs(...)

-- The game's own reader of Hit has run by now. This one still hears of each.
weft.system({name = "Split", event = "Hit"}, function(hit)
    local health = weft.get(hit.victim, "Health")
    print(weft.get(hit.victim, "Name").text .. " has " .. health.points .. " left")
    if health.points <= 0 then
        weft.destroy(hit.victim)
        print("out comes " .. weft.format(spawn_prefab("Imp")))
    end
end)

local points, set_points = weft.fields("Health", "points")
weft.system({name = "Regrow", family = {all = {"Health", "Troll"}}}, function(troll, dt)
    set_points(troll, points(troll) + dt)
end)

-- This one has a mistake. It is ended, and all else goes on.
weft.system({name = "Broken", family = "Monster"}, function(monster)
    weft.set(monster, "Health", {pionts = 99})
end)
