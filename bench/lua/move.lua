-- One system that moves each entity, in the form that the argument names.
local forms = {}

function forms.tables(entity, dt)
    local at, speed = weft.get(entity, "Position"), weft.get(entity, "Velocity")
    weft.set(entity, "Position", {x = at.x + speed.x * dt, y = at.y + speed.y * dt})
end

local position, set_position = weft.fields("Position", "x", "y")
local velocity = weft.fields("Velocity", "x", "y")

function forms.fields(entity, dt)
    local x, y = position(entity)
    local dx, dy = velocity(entity)
    set_position(entity, x + dx * dt, y + dy * dt)
end

weft.system({family = {all = {"Position", "Velocity"}}}, forms[...])
