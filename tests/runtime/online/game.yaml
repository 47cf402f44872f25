doc: A server and its clients, with tables, mods and timers.

types:
  Pad: {fields: {held: Item}}

network: {input: Pad, players: 2, rate: 60}

tables:
  Item: {fields: {price: i32, drops: prefab}}
  Layer: {fields: {cells: {list: u32}}}

components:
  Bag: {replicate: owner, list: Item}
  Hand: {replicate: all, fields: {item: Item}}
  Secret: {fields: {text: string(16)}}

entity_types:
  Hero: {components: [Owner, Bag, Hand]}

events:
  Offer: {replicate: all, fields: {item: Item}}
  Order: {replicate: server, fields: {item: Item}}

systems:
  Hold: {predict: true, write: Hand, read: [Owner, Players]}
