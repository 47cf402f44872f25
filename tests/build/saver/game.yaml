# Something of every kind that release 1.0.0 can save.
types:
  Mood: {enum: [calm, angry]}
components:
  Position: {fields: {x: f32, y: f64}}
  Name: {fields: {text: string(12), mood: Mood, friends: "entity[2]", cache: {type: i32, transient: true}}}
  Asleep:
groups: [Heroes]
singletons:
  Dice: {fields: {state: u64, trail: u64}}
entity_types:
  Rock: {components: Position}
  Knight: {components: [Position, Name], groups: Heroes}
relations:
  ChildOf: {on_target_destroyed: destroy}
  Likes:
events:
  Hit: {fields: {victim: entity}}
phases:
  Step: {rate: 8}
systems:
  Drift: {write: Position, none: Asleep, parallel: true}
  Summon: {read: Name, parallel: true, interval: 1}
  Tally: {event: Hit, write: Dice, interval: 0.5}
  Visit: {read: Position, write: Dice, order_by: [ChildOf, Position.x]}
