components:
  Position: {fields: {x: f32}}
  Velocity: {fields: {x: {type: f32, default: 6}}}
  Load: {fields: {crates: i32, carriers: i32, each: i32}}
  Frozen:

entity_types:
  Ant: {components: [Position, Velocity, Load]}

systems:
  Move: {pure: true, write: Position, read: Velocity, none: Frozen}
  Share: {pure: true, write: Load}
