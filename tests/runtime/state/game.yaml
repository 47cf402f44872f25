# The schema of version1.save, and of the pinned hash: a change here changes both.
prefix: game
capacity: 600

types:
  Mood: {enum: [calm, angry, asleep, lost]}
  Colour: {fields: {r: u8, g: u8, b: u8}}
  Texture: {c_type: "void *", opaque: true}

components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {align: 32, fields: {x: f32, y: f32}}
  Health:
    fields:
      hp: {type: i32, default: 100}
      armor: i16
      flash: {type: f32, transient: true, default: 0.5}
      mood: Mood
      awake: bool
  Label: {fields: {text: string(12), tint: Colour, tags: "string(4)[2]"}}
  Friends: {fields: {of: "entity[2]"}}
  Numbers:
    fields: {tiny: i8, letter: char, wide: i64, vast: u64, precise: f64, grid: "u16[2][3]", pair: "Colour[2]"}
  Boss: {capacity: 4, align: 64, fields: {level: u32}}
  Sprite: {hooks: [attach, detach], fields: {id: u16, texture: Texture}}
  Glow: {hooks: [attach, detach], fields: {texture: Texture}}
  Shadow: {hooks: [attach], fields: {depth: u8}}
  Mana: {fields: {points: i32}}
  HitBox: {fields: {radius: f32}}
  Frozen:

singletons:
  Score: {fields: {points: u64, trail: u64, screen: Texture, fps: {type: f32, transient: true}}}
  Map: {fields: {tiles: "Colour[180]"}}
  Camera: {local: true, fields: {zoom: {type: f32, default: 1}}}

groups: [Enemies]

entity_types:
  Ship: {components: [Position, Velocity, Health], groups: [Enemies]}
  Rock: {components: [Position]}
  Door: {components: [Position, Sprite], callbacks: [create, destroy, restore]}
  Trap: {callbacks: [destroy]}

phases:
  Simulate: {rate: 60}
  Late:

events:
  Hit: {fields: {victim: entity, damage: i32}}
  Note: {fields: {text: string(8)}}
  Sound: {local: true, fields: {id: u16}}

relations:
  ChildOf: {on_target_destroyed: destroy}
  Likes:

systems:
  Move: {phase: Simulate, parallel: true, write: Position, read: Velocity, none: Frozen}
  Summon: {phase: Simulate, parallel: true, interval: 0.1, write: Friends, all: Boss}
  Damage: {phase: Simulate, event: Hit, write: Score}
  Tally: {phase: Late, event: Hit, write: Score}
  Heal: {phase: Late, interval: 0.25, write: Health}
  Visit: {phase: Late, write: Score, all: ChildOf, order_by: ChildOf}
  Cheat: {phase: Late, enabled: false, write: Score}
