# Every system starts disabled, and a test enables those that it is about.
capacity: 512

types:
  Mood: {enum: [calm, angry, afraid]}
  Edge: {fields: {flag: bool, top: i16}}
  Box: {fields: {width: f64, edge: Edge}}

components:
  Name: {fields: {letter: char}}
  Badge: {fields: {letter: char}, hooks: [detach]}
  Hidden:
  Layer: {fields: {number: i32}}
  Keys:
    fields:
      {flag: bool, letter: char, i8: i8, i16: i16, i32: i32, i64: i64, u8: u8, u16: u16, u32: u32, u64: u64,
       f32: f32, f64: f64, mood: Mood, friend: entity, box: Box}

entity_types:
  Node: {components: [Name, Badge], callbacks: [destroy]}

relations:
  ChildOf: {on_target_destroyed: destroy}
  OwnedBy: {on_target_destroyed: destroy}
  Likes:
  Follows: {doc: Refuses cycles only because a system orders by it.}

families:
  Roots: {all: Name, none: ChildOf}
  Shown: {all: Keys, none: Hidden}

events:
  Hit: {fields: {n: i32}}
  Sound: {fields: {n: i32}}
  Ping: {local: true}
  Letter: {fields: {text: string(200), weight: f64}}

phases:
  Early:
  Fixed: {rate: 4, max_steps: 3}
  Manual: {manual: true}
  Late:

systems:
  Last: {phase: Late, priority: 9, enabled: false}
  Step: {phase: Fixed, enabled: false}
  Draw: {phase: Manual, enabled: false}
  First: {phase: Early, priority: -9, enabled: false}
  Nested: {phase: Early, enabled: false}
  Pulse: {phase: Early, interval: 0.5, enabled: false}
  StepPulse: {phase: Fixed, interval: 0.5, enabled: false}
  NamePulse: {phase: Early, interval: 0.1, read: Name, enabled: false}

  EarlyReader: {phase: Early, event: Hit, enabled: false}
  FixedReader: {phase: Fixed, event: Hit, enabled: false}
  ManualReader: {phase: Manual, event: Hit, enabled: false}
  LateReader: {phase: Late, event: Hit, enabled: false}
  SlowReader: {phase: Late, event: Hit, interval: 1, enabled: false}
  PingReader: {phase: Late, event: Ping, enabled: false}
  LetterReader: {phase: Late, event: Letter, enabled: false}

  Children: {phase: Late, read: [Name, ChildOf], enabled: false}

  ByFlag: &ordered {phase: Late, family: Shown, enabled: false, order_by: Keys.flag}
  ByLetter: {<<: *ordered, order_by: Keys.letter}
  ByI8: {<<: *ordered, order_by: Keys.i8}
  ByI16: {<<: *ordered, order_by: Keys.i16}
  ByI32: {<<: *ordered, order_by: Keys.i32}
  ByI64: {<<: *ordered, order_by: Keys.i64}
  ByU8: {<<: *ordered, order_by: Keys.u8}
  ByU16: {<<: *ordered, order_by: Keys.u16}
  ByU32: {<<: *ordered, order_by: Keys.u32}
  ByU64: {<<: *ordered, order_by: Keys.u64}
  ByF32: {<<: *ordered, order_by: Keys.f32}
  ByF64: {<<: *ordered, order_by: Keys.f64}
  ByMood: {<<: *ordered, order_by: Keys.mood}
  ByFriend: {<<: *ordered, order_by: Keys.friend}
  ByNested: {<<: *ordered, order_by: Keys.box.edge.top}
  ByF32Down: {<<: *ordered, order_by: -Keys.f32}
  ByI64Down: {<<: *ordered, order_by: -Keys.i64}
  ByDepth: {<<: *ordered, order_by: ChildOf}
  ByDepthDown: {<<: *ordered, order_by: -ChildOf}
  BySeveral: {<<: *ordered, order_by: [Layer.number, Follows, -Keys.f64, ChildOf, Keys.mood]}
