prefix: sky
imports:
  - {file: ../spatial/spatial.yaml, phase: Settle}

phases: [Turn, Settle]

components:
  Spin: {fields: {turns_per_second: f32}}

systems:
  Turn: {phase: Turn, read: Spin, write: Transform}
