prefix: untracked
components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Health: {fields: {points: i32, most: i32}}
  Look: {fields: {picture: u32, tint: u32}}
  Awake: {}
entity_types:
  Creature: {components: [Position, Velocity, Health, Look]}
  Spark: {components: [Position, Look]}
phases:
  Simulate: {}
systems:
  Move: {phase: Simulate, all: Awake, write: Position, read: Velocity}
