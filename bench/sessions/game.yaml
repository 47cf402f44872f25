network: {input: u32, players: 2}

components:
  Position: {tracked: true, fields: {x: f32, y: f32}}
  Velocity: {tracked: true, fields: {x: {type: f32, default: 1}, y: {type: f32, default: 2}}}

entity_types:
  Rock: {components: [Position]}
  Mover: {components: [Position, Velocity]}

systems:
  Move: {pure: true, write: Position, read: Velocity}
