components:
  Position: {fields: {x: f32}}
  Velocity: {fields: {x: f32}}
  Heat: {fields: {degrees: {type: f32, default: 90}}}

entity_types:
  Spark: {components: [Position, Velocity, Heat]}

singletons:
  Census: {fields: {escaped: u32}}

systems:
  Move: {write: Position, read: Velocity, parallel: true}
  Cool: {write: Heat, parallel: true}
  Count: {read: Position, write: Census, interval: 0.25}
