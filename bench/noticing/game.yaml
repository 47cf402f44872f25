components:
  Position: {fields: {x: f32, y: f32}}

singletons:
  Sum: {fields: {value: u64}}

systems:
  Notice: {changed: [Position], write: [Sum]}
