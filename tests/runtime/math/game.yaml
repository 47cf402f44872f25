components:
  Spark: {fields: {luck: u64, angle: f32, glow: f32}}
systems:
  Flicker: {pure: true, write: Spark}
