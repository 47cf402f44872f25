weft.system({name = "Heal", family = "Health"}, function(monster)
    weft.set(monster, "Health", {points = 999})
end)
