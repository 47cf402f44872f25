assert(weft.load_tables(...))

weft.system({name = "Brood", family = "Rage"}, function(monster)
    weft.set(monster, "Rage", {fury = weft.get(monster, "Rage").fury + 0.5})
end)
