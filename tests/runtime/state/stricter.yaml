# game.yaml with changes that lose data, and nothing retired but the map.
prefix: stricter
capacity: 100

types:
  Mood: {enum: [calm, angry]}

components:
  Position: {fields: {x: f32}}
  Velocity: {fields: {x: string(8), y: f32}}
  Health: {capacity: 2, fields: {hp: i32, armor: i16, mood: Mood, awake: bool}}
  Power: {renamed_from: [Mana, Shadow], fields: {points: i32, depth: u8}}
  Sprite: {fields: {id: "u16[1]"}}
  HitBox: {fields: {radius: f32}}
  Friends: {fields: {of: "entity[1][2]"}}
  ChildOf:

singletons:
  Score: {fields: {points: u64, trail: u64}}

entity_types:
  Trap:
  Frozen:

relations:
  Likes: {on_target_destroyed: destroy}

retired: [Map]
