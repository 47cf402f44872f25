doc: A server and its clients, with tables, mods and timers.

types:
  Pad: {fields: {held: Item, walk: bool, dash: bool, crouch: bool, curse: bool}}

network: {input: Pad, players: 2, rate: 60}

tables:
  Item: {fields: {price: i32, drops: prefab}}
  Layer: {fields: {cells: {list: u32}}}

components:
  Bag: {replicate: owner, list: Item}
  Hand: {replicate: all, fields: {item: Item}}
  Secret: {fields: {text: string(16)}}
  Place: {replicate: all, fields: {x: i32}}
  Cooldown: {replicate: owner, timed: Update}
  Dashing: {replicate: all, timed: Update}
  Haste: {replicate: all, timed: Update, fields: {factor: {type: i32, default: 2}}}
  Wet: {replicate: all, timed: Slow}
  Poisoned: {replicate: all, timed: Turn}
  Flash: {local: true, timed: Update}

states:
  Pose: {replicate: all, tags: [Standing, Crouching]}

entity_types:
  Hero: {components: [Owner, Bag, Hand, Place]}

phases:
  Update:
  Slow: {rate: 10}
  Turn: {manual: true}

events:
  Offer: {replicate: all, fields: {item: Item}}
  Order: {replicate: server, fields: {item: Item}}
  Echo: {local: true, timed: Update}
  Bill: {timed: Update}

systems:
  Hold: {phase: Update, predict: true, write: Hand, read: [Owner, Players]}
  Dash: {phase: Update, predict: true, write: Place, read: [Owner, Players], none: Cooldown}
  Crouch: {phase: Update, predict: true, parallel: true, read: [Owner, Players]}
  Walk: {phase: Update, predict: true, write: Place, read: [Owner, Players]}
