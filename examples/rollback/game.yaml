components:
  Position: {fields: {x: i32}}
  Velocity: {fields: {x: i32}}
  Pilot: {fields: {player: u8, hits: u32}}
  Shot: {fields: {owner: entity}}

singletons:
  # What each player pressed in this frame.
  Input: {fields: {buttons: "u8[2]"}}

entity_types:
  Ship: {components: [Position, Pilot]}
  Bullet: {components: [Position, Velocity, Shot]}

systems:
  Steer: {write: Position, read: [Pilot, Input]}
  Fly: {write: Position, read: [Velocity, Shot]}
