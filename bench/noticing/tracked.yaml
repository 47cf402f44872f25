components:
  Position: {tracked: true, fields: {x: f32, y: f32}}

singletons:
  Sum: {fields: {value: u64}}

phases:
  Read:
  Write: {manual: true}

systems:
  Notice: {phase: Read, changed: [Position], write: [Sum]}
  Move: {phase: Write, write: Position}
  MovePure: {phase: Write, pure: true, write: Position}
