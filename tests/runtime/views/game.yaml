capacity: 4000

network: {input: i8, players: 80, rate: 60, view: Near}

components:
  Id: {replicate: all, fields: {number: u32}}
  Spot: {replicate: all, tracked: true, fields: {x: f32, y: f32}}
  Noise: {replicate: all, tracked: true, fields: {bits: u32, frame: u32}}
  Drift: {fields: {x: f32, y: f32}}

events:
  Bump: {replicate: all, fields: {who: entity}}

indexes:
  Near: {point: [Spot.x, Spot.y], cell: 8}

systems:
  Move: {parallel: true, write: [Spot, Drift]}
  Steer: {predict: true, parallel: true, write: Spot, read: [Owner, Players]}
