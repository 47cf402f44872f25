weft.system({name = "Notice", family = {all = {"Monster"}, none = {"Age"}}}, function(monster)
    weft.set(monster, "Age")
    weft.emit("Born", {who = monster})
end)

weft.system({name = "Record", event = "Born"}, function(born)
    local births = weft.singleton("Births")
    if #births > 0 then weft.link("BornAfter", born.who, births[#births]) end
    births[#births + 1] = born.who
    weft.singleton("Births", births)
end)

local age, set_age = weft.fields("Age", "frames", "stage")
weft.system({name = "Grow", family = "Age"}, function(monster)
    local frames = age(monster) + 1
    set_age(monster, frames, frames < 3 and "young" or "old")
end)
