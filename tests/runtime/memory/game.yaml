components:
  Position: {fields: {x: i32, y: i32}}
  Bulk: {align: 256, fields: {bytes: "u8[300]"}}
  Byte: {fields: {n: u8}}
  Rare: {capacity: 3, fields: {bytes: "u8[1000]"}}
  Buffer: {hooks: [attach, detach], fields: {size: i32}}
  Frozen:

singletons:
  Tally: {fields: {buffers: i32, visits: i32}}

groups: [Enemies]

entity_types:
  Ship: {components: [Position, Bulk, Buffer], groups: Enemies}
  Dust: {components: Byte}
  Marker:

events:
  Ping: {fields: {n: i32}}

relations:
  ChildOf: {on_target_destroyed: destroy}

systems:
  Sorted: {read: Position, write: Tally, order_by: [Position.y, Position.x]}
