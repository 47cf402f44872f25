capacity: 3000

components:
  Haste: {timed: Play, fields: {factor: {type: i32, default: 2}}}
  Shield: {timed: Play}
  Stunned: {timed: Step}
  Flash: {timed: Play, local: true}
  Crop: {fields: {timer: WeftTimer, number: u32}}

states:
  Mood: [Calm, Stunned]

events:
  Ripen: {timed: Play, fields: {crop: entity, number: u32}}
  Tock: {timed: Step}
  Chime: {timed: Play, local: true, fields: {about: entity}}
  Plain:

phases:
  Play:
  Step: {rate: 60, max_steps: 1000}
  Farm: {manual: true}
  Show: {manual: true, local: true}

systems:
  Sow: {phase: Farm, parallel: true, write: Crop}
  Hear: {phase: Step, event: Tock}
  Present: {phase: Show}
