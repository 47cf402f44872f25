components:
  Ball: {fields: {name: string(8), x: f32, previous_x: f32, speed: f32}}
  Kicked:

phases:
  Input:
  Simulate: {rate: 10, max_steps: 4}
  Draw: {manual: true}

systems:
  Kick: {phase: Input, write: Ball, all: Kicked, interval: 0.5}
  Roll: {phase: Simulate, write: Ball}
  Render: {phase: Draw, read: Ball, order_by: -Ball.x, hooks: [begin, end]}
