components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}

entity_types:
  Mover: {components: [Position, Velocity]}

families:
  Movers: {all: [Position, Velocity]}
