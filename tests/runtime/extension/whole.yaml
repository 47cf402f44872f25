# The game with the mods of mods.c compiled in.
prefix: whole

types:
  Mood: {enum: [calm, cross, wild]}
  Marks: {flags: [burnt, wet]}
  Spot: {fields: {x: f32, y: {type: f32, default: 2}}}

tables:
  Item: {fields: {price: i32}}

components:
  Position: {fields: {x: i32}}
  Still:
  Rage:
    fields:
      seen: bool
      foe: entity
      level: {type: i32, default: 3}
      mood: {type: Mood, default: cross}
      marks: Marks
      cry: {type: string(7), default: grr}
      spots: Spot[2]
      by_mood: u8[Mood]
      weapon: Item
  Burning:
  Grudges: {list: entity}
  Title: {list: char}

singletons:
  Turn: {fields: {number: u32}}
  Weather: {fields: {heat: {type: f64, default: 1.5}}}
  Log: {list: i32}

events:
  Roar: {fields: {by: entity}}

relations:
  PartOf: {on_target_destroyed: destroy}
  Hates: {many: true, symmetric: true, max: 2, fields: {how_much: i32}}
