components:
  Position: {fields: {x: f32}}
  Velocity: {fields: {x: {type: f32, default: 3}}}
