types:
  Stance: {enum: {low: -1, level: 0, high: 7}}
  Gear: {flags: [hat, boots, cape]}
  Vec2: {fields: {x: f32, y: {type: f32, step: 4}}}
  Stack: {fields: {item: Item, count: {type: u16, default: 1}, note: string(6)}}

tables:
  Item: {fields: {price: i32}}

components:
  Place: {fields: {x: {type: f32, step: 0.01}, y: {type: f32, step: 0.01}}}
  Floats:
    fields:
      fine: {type: f32, step: 1.0e-9}
      usual: {type: f32, step: 0.01}
      coarse: {type: f32, step: 1.0e+9}
      exact: f32
      wide: {type: f64, step: 0.001}
      wide_exact: f64
  Nested: {fields: {corners: {type: "Vec2[2]", step: 0.5, smooth: true}, plain: Vec2}}
  Few: {fields: {on: bool, stance: {type: Stance, default: high}, gear: Gear, item: Item, name: string(9), tiny: i8}}
  Many:
    fields:
      letter: char
      shorts: "i16[3]"
      bytes: "u8[40]"
      whole: i32
      count: u32
      big: i64
      huge: u64
      foe: entity
      stacks: "Stack[2]"
      scratch: {type: i32, transient: true}
  Bag: {list: Stack, max: 300}
  Trail: {list: i32}
