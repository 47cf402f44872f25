types:
  Pad: {fields: {move: i8, fire: bool}}

network: {input: Pad, players: 2, rate: 60}

components:
  Position: {fields: {x: i32}}
  Velocity: {fields: {x: i32}}
  Pilot: {fields: {hits: u32}}
  Shot: {fields: {owner: entity}}

entity_types:
  Ship: {components: [Position, Pilot, Owner]}
  Bullet: {components: [Position, Velocity, Shot]}

systems:
  Steer: {write: Position, read: [Owner, Players]}
  Fly: {write: Position, read: [Velocity, Shot]}
