components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Health: {fields: {points: {type: i32, default: 10}}}
  Aim: {fields: {at: entity}}
relations:
  ChildOf: {on_target_destroyed: destroy}
entity_types:
  Ship: {components: [Position, Velocity, Health]}
  Turret: {components: [Position, Health, Aim]}
