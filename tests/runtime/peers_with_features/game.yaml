# farm.replay is a match.replay of the first test, from gcc on x86-64. So this schema, rules.c and
# seeds.scene.yaml may not change.
types:
  Pad: {fields: {dx: i8, dy: i8, sow: Seed, weed: entity}}

network: {input: Pad, players: 3, rate: 60}

tables:
  Seed: {fields: {price: i32, ripens: f32}}

components:
  Position: {tracked: true, fields: {x: f32, y: f32}}
  Farmer: {fields: {gold: i32, luck: u64}}
  Basket: {tracked: true, list: Seed}
  Crop: {tracked: true, fields: {seed: Seed, ripening: WeftTimer}}
  Ripe:
  Haste: {timed: Simulate}
  Glow: {local: true, timed: Draw}

singletons:
  Totals: {fields: {moves: u32, harvests: u32, days: u32}}
  Tiles: {tracked: true, list: u8}
  Ears: {local: true, fields: {heard: u32}}

relations:
  SownBy: {on_target_destroyed: destroy}
  Tends: {many: true, fields: {since: u32}}

indexes:
  Near: {point: [Position.x, Position.y], cell: 4, all: Ripe}

events:
  Ripen: {timed: Simulate, fields: {crop: entity}}
  Harvest: {fields: {crop: entity, by: entity}}
  Sound: {local: true, fields: {player: u8}}

phases:
  Simulate: {rate: 60}
  Calendar: {rate: 7}
  Draw: {local: true}

systems:
  Arrive: {phase: Simulate, read: Players}
  Work: {phase: Simulate, write: [Position, Farmer], read: [Owner, Players, Totals], lookup: [Near, Seed]}
  Grow: {phase: Simulate, event: Ripen}
  Reap: {phase: Simulate, event: Harvest, write: Totals}
  Count: {phase: Simulate, changed: Position, write: Totals}
  Dawn: {phase: Calendar, write: Totals}
  Shine: {phase: Draw, changed: Position}
  Hear: {phase: Draw, event: Sound, write: Ears}
