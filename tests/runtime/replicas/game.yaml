# Nothing here is tracked, so a server compares values to find what has changed.
types:
  Pad: {fields: {move: i8}}

network: {input: Pad, players: 2, rate: 60, view: Near}

tables:
  Item: {fields: {price: i32}}

states:
  Mood: {replicate: all, tags: [Calm, Angry]}

components:
  Id: {replicate: all, fields: {number: u32}}
  Spot: {replicate: all, fields: {x: i32, y: i32, z: i32}}
  Sprite: {replicate: all, hooks: [attach, detach], fields: {image: u32, texture: {type: u32, transient: true}}}
  Holds: {replicate: all, fields: {item: Item, mate: entity}}
  Story: {replicate: all, list: u32}
  Gold: {replicate: owner, fields: {coins: u32}}
  Asleep: {disables: true}
  Brain: {fields: {plan: {type: u32, default: 5}}}

relations:
  ChildOf: {replicate: all, on_target_destroyed: destroy}
  Allied: {replicate: all, many: true, symmetric: true, fields: {trust: u32}}

singletons:
  Log: {replicate: all, list: u32}

indexes:
  Near: {point: [Spot.x, Spot.y, Spot.z], cell: 4}
  ById: {key: Id.number}

entity_types:
  Orc: {components: [Id, Spot, Gold, Brain, Calm], callbacks: [create, restore]}
