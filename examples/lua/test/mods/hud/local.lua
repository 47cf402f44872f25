local shown = false
weft.system({name = "Greet", ["local"] = true}, function()
    if not shown then print("  the hud is on one peer's screen") end
    shown = true
end)
