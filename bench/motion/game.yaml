# The world of the changes, state and memory suites. The iteration suite adds to it.
components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Health: {fields: {hp: i32, max_hp: i32, armor: i32}}

entity_types:
  Mover: {components: [Position, Velocity]}
  Rock: {components: [Position]}

families:
  Movers: {all: [Position, Velocity]}

systems:
  Move: {write: [Position], read: [Velocity]}
