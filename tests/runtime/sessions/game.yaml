capacity: 256

types:
  Stance: {enum: {low: -1, level: 0, high: 7}}
  Pad: {fields: {move: i8, fire: bool, stance: Stance, say: string(4), aim: entity, item: Item}}

network: {input: Pad, players: 8, rate: 60}

tables:
  Item: {fields: {price: i32}}

components:
  Position: {fields: {x: i32}}
  Score: {fields: {sum: u32}}
  Fuse: {fields: {left: u32}}

singletons:
  Clock: {fields: {frame: u32}}
  Ballast: {list: u32}

events:
  Bang: {local: true, fields: {frame: u32, player: u8}}
  Fired: {fields: {frame: u32, player: u8}}

entity_types:
  Ship: {components: [Position, Score, Owner]}
  Shell: {components: [Position, Fuse]}

systems:
  Steer: {write: [Position, Score], read: [Owner, Players, Clock]}
  Burn: {parallel: true, write: [Fuse, Position]}
  Tick: {write: Clock, read: Players}
  Hear: {local: true, event: Bang}
  Flash: {local: true, event: Fired}
  Draw: {local: true}
