components:
  Position: {fields: {x: f32}}
  Velocity: {fields: {x: f32}}
families:
  Movers: {all: [Position, Velocity]}
systems:
  Movement: {family: Movers, write: Position, read: Velocity}
