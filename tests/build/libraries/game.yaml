components:
  Position: {fields: {x: f32}, hooks: [attach]}
  Third: {fields: {value: f64}}
entity_types:
  Ball: {components: [Position], callbacks: [create, update]}
systems:
  Move: {write: Position}
  Divide: {write: Third, parallel: true}
