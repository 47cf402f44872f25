components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
systems:
  Movement: {pure: true, write: [Position], read: [Velocity]}
