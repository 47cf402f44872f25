prefix: port
imports:
  - {file: ../spatial/spatial.yaml, phase: Act, constants: {MapWidth: 256}}

phases: [Input, Act, Report]

components:
  Motor: {fields: {speed: f32}}
  Hook:

systems:
  Drive: {phase: Input, read: Motor, write: Transform}
  Report: {phase: Report, read: Pose, all: Hook}
