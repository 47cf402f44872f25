types:
  Stance: {enum: {low: -1, level: 0, high: 7}}
  Pad: {fields: {move: i8, fire: bool, serial: u32, aim: entity, stance: Stance, say: string(4)}}

network: {input: Pad, players: 4, rate: 60, view: Near}

components:
  Id: {replicate: all, fields: {number: u32}}
  Position:
    replicate: all
    tracked: true
    fields: {x: {type: f32, step: 0.01, smooth: true}, y: {type: f32, step: 0.01, smooth: true}}
  Gold: {replicate: owner, fields: {coins: u32}}
  Label: {replicate: all, fields: {version: u32, text: string(8), stance: Stance}}
  Target: {replicate: all, tracked: true, fields: {entity: entity}}
  Path: {replicate: all, list: u32}
  Bag: {replicate: owner, list: entity}
  Burning: {replicate: all}
  Shots: {replicate: all, fields: {count: u32}}
  Footsteps: {local: true, fields: {count: u32}}
  Velocity: {fields: {x: f32}}
  Secret: {fields: {code: u32}}
  Cloaked: {}

relations:
  Follows: {replicate: all}
  Knows: {replicate: all, many: true, fields: {trust: u32}}

singletons:
  Score: {replicate: all, fields: {points: u32, leader: entity}}
  Plan: {fields: {code: u32}}

events:
  Chat: {replicate: all, fields: {serial: u32, about: entity, text: string(16)}}
  Whisper: {replicate: owner, fields: {to: entity, serial: u32}}
  Buy: {replicate: server, fields: {serial: u32, item: entity, text: string(4), stance: Stance}}
  Fired: {replicate: all, fields: {by: entity}}
  Click: {local: true, fields: {serial: u32}}
  Plot: {fields: {code: u32}}

indexes:
  Near: {point: [Position.x, Position.y], cell: 50}

entity_types:
  Hero: {components: [Id, Position, Owner, Gold, Shots, Footsteps]}
  Crate: {components: [Id, Position]}
  Spark: {components: [Position]}

systems:
  Walk: {predict: true, write: [Position, Footsteps], read: [Owner, Players]}
  Shoot: {predict: true, parallel: true, write: Shots, read: [Owner, Players]}
  Drift: {write: Position, read: Velocity}
  Sell: {event: Buy}
  Scheme: {event: Plot}
  Watch: {read: Players}
  ReadChat: {local: true, event: Chat}
  ReadWhisper: {local: true, event: Whisper}
  Flash: {local: true, event: Fired}
  Hear: {local: true, event: Click}
  Draw: {local: true}
