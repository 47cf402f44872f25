types:
  Faction: {enum: [friendly, neutral, hostile]}
  Colour: {fields: {r: {type: u8, default: 255}, g: u8, b: u8}}
  Point: {c_type: Vector2, header: foreign.h, fields: {x: f32, y: f32}}
  Picture: {c_type: struct Texture *, header: foreign.h, opaque: true}

components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}
  Health: {fields: {hp: {type: i32, default: 100}, armor: i32}}
  Frozen:
  hit_box: {fields: {radius: f32}}
  Boss: {capacity: 2, fields: {stage: u8}}
  Sprite: {fields: {anchor: Point, picture: Picture}}
  Align16: {align: 16, fields: {n: u8}}
  Align32: {align: 32, fields: {n: u8}}
  Align64: {align: 64, fields: {n: u8}}
  Align1024: {align: 1024, fields: {n: u8}}
  Odd: {fields: {bytes: "u8[3]"}}
  Sample:
    fields:
      on: {type: bool, default: TRUE}
      no: {type: i8, default: -128}
      y: {type: i16, default: 010}
      whole: {type: int, default: -2147483648}
      least: {type: i64, default: -9223372036854775808}
      byte: {type: uint8_t, default: 0xFF}
      word: {type: u16, default: 65535}
      plain: u32
      most: {type: u64, default: 18446744073709551615}
      single: {type: float, default: 1e3}
      tenth: {type: f64, default: 0.1}
      letter: {type: char, default: w}
      owner: entity
      name: {type: string(8), default: 'a "b"\'}
      corners: {type: "f32[4]", default: [1, 2, 3, 4]}
      faction: {type: Faction, default: neutral}
      tint: Colour
      palette: Colour[2]
      class: {type: i32, default: 7}

singletons:
  Score: {fields: {points: i32, lives: {type: i32, default: 3}}}
  Gravity: {fields: {pull: f32}}

groups: [Enemies, Flying]

entity_types:
  Bullet:
    components:
      Position:
      Velocity: {y: 40}
      Health: {armor: 5}
    groups: [Flying]
    args: {owner: entity, power: {type: i32, default: 9}}
  Overlord: {components: [Position, Boss, Frozen]}
  Cargo: {components: [Align16, Align32, Align64, Align1024]}
  Marker:

families:
  Movers: {all: [Position, Velocity]}
  Thawed: {all: Position, none: Frozen}
  Targets: {any: [Health, Boss], optional: Position}
  Civilians: {none: Enemies}
  Missiles: {all: [Bullet, Enemies]}

systems:
  Last: {priority: -5}
  Early:
  Late:
  First: {priority: 10}
  Paused: {enabled: false}
  Movement: {write: Position, read: Velocity, none: Frozen}
  Gravity: {write: Velocity, read: Gravity, priority: 1}
  Heal: {family: Targets, write: Health, optional: Health}
  Tally: {all: Enemies, write: Score}
  Visit: {write: hit_box, read: Odd, optional: Odd}
