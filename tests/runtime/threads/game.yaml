types:
  Pair: {fields: {tag: u8, both: "entity[2]"}}

components:
  Cue: {fields: {number: u32}}
  Value: {fields: {number: {type: i32, default: 7}}}
  Friends: {fields: {best: entity, pairs: "Pair[2]"}}
  Wide16: {fields: {number: u8}, align: 16}
  Wide32: {fields: {number: u8}, align: 32}
  Wide64: {fields: {number: u8}, align: 64}
  Huge: {fields: {bytes: "u8[9001]", owner: entity}}
  Rare: {capacity: 1}
  Frozen:

singletons:
  Left: {fields: {number: i64}}
  Right: {fields: {number: i64}}

groups: [Team]

entity_types:
  Pet: {components: [Friends, Wide64], args: {keeper: entity, refuse: bool}, callbacks: [create]}

events:
  Ping: {fields: {number: i32}}
  Call: {fields: {who: entity}}

relations:
  ChildOf: {on_target_destroyed: destroy}

# Each test enables those that it needs.
systems:
  Script: {parallel: true, enabled: false, read: Cue}
  Pulse: {parallel: true, enabled: false, read: Cue, write: Value, interval: 1}
  Watch: {parallel: true, enabled: false, read: Cue, interval: 1}
  Answer: {parallel: true, enabled: false, event: Ping, write: Left}
  Descend: {parallel: true, enabled: false, read: Value, write: Right, order_by: -Value.number}
  WriteLeft: {parallel: true, enabled: false, write: Left}
  WriteLeftToo: {parallel: true, enabled: false, write: Left}
  ReadLeft: {parallel: true, enabled: false, read: Left}
  ReadLeftToo: {parallel: true, enabled: false, read: Left}
  WriteRight: {parallel: true, enabled: false, write: Right}
  WriteValue: {parallel: true, enabled: false, write: Value}
  LookUpValue: {parallel: true, enabled: false, read: Cue, lookup: Value}
