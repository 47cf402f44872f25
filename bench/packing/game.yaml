components:
  Position: {fields: {x: f32, y: f32}}
  Health: {fields: {points: i32, most: i32}}
  Aim: {fields: {at: entity}}
  Title: {list: char}
relations:
  ChildOf: {on_target_destroyed: destroy}
  Chases:
entity_types:
  Enemy: {components: [Position, Health]}
