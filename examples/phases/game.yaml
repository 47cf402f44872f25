components:
  Ball: {fields: {x: f32, previous_x: f32, speed: f32}}

phases:
  Input:
  Simulate: {rate: 10, max_steps: 4}
  Draw: {manual: true}

systems:
  Kick: {phase: Input, write: Ball, interval: 0.5}
  Roll: {phase: Simulate, write: Ball}
  Render: {phase: Draw, read: Ball}
