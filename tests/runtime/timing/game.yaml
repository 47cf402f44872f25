capacity: 20000

components:
  Mass: {fields: {grams: i32}}
  Spin: {fields: {turns: i32}}

events:
  Hit:

phases:
  Fixed: {rate: 4}
  Late:

systems:
  Weigh: {phase: Fixed, write: Mass}
  Stack: {phase: Late, read: Mass, order_by: Mass.grams}
  Hear: {phase: Late, event: Hit}
  Meddle: {phase: Late}
  Twirl: {phase: Late, write: Spin, parallel: true}
  Idle: {phase: Late, enabled: false}
