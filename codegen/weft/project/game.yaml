# yaml-language-server: $schema=weft.schema.json
components:
  Position: {fields: {x: f32, y: f32}}
  Velocity: {fields: {x: f32, y: f32}}

singletons:
  Session: {fields: {ship: entity}}
  Screen: {local: true, fields: {frames: i32, text: string(128)}}

# What is local may differ from one machine to the next: it is never hashed, saved or rolled back.
phases:
  Simulate: {rate: 60}
  Draw: {local: true}

# A pure system only computes what it writes, and is the fastest kind. Without `pure`, its body has `it.world`.
systems:
  Movement: {phase: Simulate, pure: true, write: [Position], read: [Velocity]}
