types:
  Faction: {enum: [friendly, hostile]}
  Colour: {fields: {r: u8, g: u8}}
  Pointer: {c_type: void *, opaque: true}

components:
  Position: {fields: {x: f32, y: f32}}
  HitBox: {fields: {radius: {type: i32, default: 5}}}
  Hitbox:
  AIState:
  path_2d:
  Numbers: {fields: {a: i8, b: i16, c: i32, d: i64, e: u8, f: u16, g: u32, h: u64, single: f32, wide: f64}}
  Others:
    fields:
      flag: bool
      letter: char
      owner: entity
      name: string(4)
      side: Faction
      tints: Colour[2]
      grid: i8[2][3]
      data: Pointer

singletons:
  HighScore: {fields: {points: {type: i32, default: 7}}}

groups: [Enemies]

entity_types:
  Bullet: {components: Position}

families:
  BigShots: {all: [Bullet, HitBox]}

phases:
  Simulate:
  DrawWorld: {manual: true}

events:
  Sound: {fields: {id: u8}}
  HardHit: {fields: {damage: i32}}

relations:
  ChildOf: {on_target_destroyed: destroy}

systems:
  TakeDamage: {phase: Simulate, event: HardHit, write: HighScore}
