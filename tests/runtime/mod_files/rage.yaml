# Every kind of declaration, option and field that a mod can have.
constants:
  SLOTS: 3

types:
  Mood: {enum: {calm: {renamed_from: quiet}, cross: , wild: }}
  Trait: {flags: [fast, loud, big]}
  Scar: {fields: {depth: {type: u8, default: 2}, mood: {type: Mood, default: cross}, by: entity}}

components:
  Rage:
    renamed_from: Anger
    fields:
      level: {type: i32, default: -3, renamed_from: amount}
      foe: entity
      limit: {type: f32, default: .inf}
      rate: {type: f64, default: 0.1}
      cry: {type: string(16), default: "\"gr\\ü\n"}
      letter: {type: char, default: r}
      awake: {type: bool, default: true}
      side: Faction
      traits: {type: Trait, default: [fast, big]}
      scars: "Scar[SLOTS]"
      time: {type: "u16[Mood][2]", default: {cross: [0, 7]}}
      home: Position
      weapon: Weapon
      cached: {type: u8, default: 9, transient: true}
  Berserk:
  Grudges: {list: {type: i16, default: 5}, max: 4}
  Heat: {fields: {degrees: {type: f32, step: 0.25, smooth: true}}, replicate: all}
  Glow: {fields: {power: f32}, local: true}

singletons:
  Moon: {fields: {phase: {type: u8, default: 1}}}
  Saga: {list: char}

events:
  Roar: {fields: {by: entity}}

relations:
  Serves: {on_target_destroyed: destroy, max_sources: 2}
  Feud: {many: true, symmetric: true, max: 3, fields: {years: {type: u8, default: 1}}}

retired: {Fury: , Mood.livid: wild}
